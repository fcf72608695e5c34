import { useState } from "preact/hooks";
import type { Fields, Preferences } from "wyrmhall-client";
import { friends } from "../../session/friends";
import { Select } from "../../ui/forms";
import { Pending } from "../../ui/Pending";
import { Section } from "../../ui/Section";
import { attempt } from "../../ui/toasts";
import { useLoaded } from "../../ui/useLoaded";

export function FriendSettings() {
  const { value, error } = useLoaded("preferences", () => friends.preferences());
  return (
    <Section title="Privacy">
      {value ? <Choice loaded={value} /> : <Pending error={error} />}
    </Section>
  );
}

function Choice({ loaded }: { loaded: Preferences }) {
  const [stored, setStored] = useState(loaded);
  const [sending, setSending] = useState<Fields<"preferences">>({});
  function save(change: Fields<"preferences">) {
    setSending(change);
    const saved = friends.preferences(change).then(setStored);
    attempt(saved.finally(() => setSending((now) => (now === change ? {} : now))));
  }
  return (
    <>
      <Select<Preferences["challenges"]>
        label="Who may challenge me"
        help="This holds for invitations to a party too."
        value={sending.challenges ?? stored.challenges}
        options={[
          ["everyone", "Everyone"],
          ["registered", "Registered players and friends"],
          ["friends", "Only friends"],
          ["nobody", "Nobody"],
        ]}
        onChange={(challenges) => save({ challenges })}
      />
      <Select<Preferences["presence"]>
        label="Who sees me online"
        help="Your public games can still be watched from the hall."
        value={sending.presence ?? stored.presence}
        options={[
          ["everyone", "Everyone"],
          ["friends", "Only friends"],
          ["nobody", "Nobody"],
        ]}
        onChange={(presence) => save({ presence })}
      />
    </>
  );
}
