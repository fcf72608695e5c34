import { useState } from "preact/hooks";
import type { ClanView } from "wyrmhall-client";
import { go } from "../../router/location";
import { me } from "../../session/client";
import { Form, Input, Select } from "../../ui/forms";
import { RequestButton } from "../../ui/RequestButton";
import { afterNaming, GuestName } from "../accounts";
import { Ask } from "./Ask";
import { clans, useFollowed } from "./requests";

/** The way in, for someone who is not a member. */
export function Joining({ view: { clan, you } }: { view: ClanView }) {
  const { value: own } = useFollowed("own", () => clans().mine());
  const [message, setMessage] = useState("");
  if (you === "banned") return <p class="note bad">You are banned from this clan.</p>;
  if (you === "requested") {
    return (
      <div class="note gold row spread">
        <span role="status">You have asked to join. The answer will come to your inbox.</span>
        <RequestButton class="small" action={() => clans().leave(clan.id)}>
          Withdraw
        </RequestButton>
      </div>
    );
  }
  if (own?.clan?.id === clan.id || !own) return null;
  if (own.clan) {
    return (
      <p class="note">
        To join this clan, first leave{" "}
        <a href={`/clans/${own.clan.id}`}>
          <bdi>{own.clan.name}</bdi>
        </a>
        .
      </p>
    );
  }
  return (
    <div class="clan-join">
      {clan.open ? (
        <Form submit="Join the clan" action={afterNaming(() => clans().join(clan.id))}>
          <GuestName />
        </Form>
      ) : (
        <Ask
          label="Ask to join"
          title="Ask to join"
          tone="primary"
          action={afterNaming(() => clans().join(clan.id, message))}
        >
          <GuestName />
          <Input
            label="A word for the officers"
            help="Say who you are, if they may not know you."
            value={message}
            onInput={setMessage}
            maxLength={200}
            autocomplete="off"
          />
          {own.requested && (
            <p>
              You will stop waiting for <bdi>{own.requested.name}</bdi>.
            </p>
          )}
        </Ask>
      )}
    </div>
  );
}

export function Leaving({ view: { clan, you } }: { view: ClanView }) {
  const heirs = clan.members
    .map(({ user }) => user)
    .filter((user) => user.id !== me.value?.id && !user.bot_account);
  const [chosen, setChosen] = useState<string>();
  const heir = you === "owner" ? (heirs.find(({ id }) => id === chosen) ?? heirs[0]) : undefined;
  return (
    <Ask
      label="Leave the clan"
      title="Leave the clan?"
      action={() =>
        clans()
          .leave(clan.id, heir?.id)
          .then(() => go("/clans"))
      }
    >
      {heir && (
        <Select
          label="Who takes over as its owner?"
          value={heir.id}
          options={heirs.map(({ id, name }) => [id, name] as const)}
          onChange={setChosen}
        />
      )}
      <p>
        {heirs.length
          ? `You will no longer see its chat. You can ${clan.open ? "join" : "ask to join"} again.`
          : "You are the last one here, so the clan will close for good."}
      </p>
    </Ask>
  );
}
