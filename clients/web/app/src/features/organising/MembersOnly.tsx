import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type ClanBadge, Clans, type OwnClan, type Tournament } from "wyrmhall-client";
import { client } from "../../session/client";
import { Form } from "../../ui/forms";
import { afterNaming, GuestName } from "../accounts";

function admittedClans({ clans, clan, terms }: Tournament): ClanBadge[] {
  if (clans) return clans.map((line) => line.clan);
  return terms.members_only && clan ? [clan] : [];
}

interface Props {
  tournament: Tournament;
  children: ComponentChildren;
}

/** Its children, for those whose clan may enter. Anyone else is shown the way into the clan. */
export function MembersOnly({ tournament, children }: Props) {
  const admitted = admittedClans(tournament);
  const [own, setOwn] = useState<OwnClan>();
  const clans = new Clans(client);
  // If it cannot be read, the hall still refuses an entry with its reason.
  const read = () => clans.mine().then(setOwn, () => undefined);
  useEffect(() => {
    if (!admitted.length) return;
    read();
    return clans.onChange(read);
  }, []);
  const [first, second] = admitted;
  if (!first || !own || admitted.some(({ id }) => id === own.clan?.id)) return children;
  const asked = admitted.some(({ id }) => id === own.requested?.id);
  return (
    <>
      <p>
        It is for members of{" "}
        {admitted.map(({ id, name }, index) => (
          <span key={id}>
            {index > 0 && " or "}
            <a href={`/clans/${id}`}>
              <bdi>{name}</bdi>
            </a>
          </span>
        ))}
        . {asked && "You have asked to join, and can enter once an officer accepts you."}
      </p>
      {!second && !own.clan && !own.requested && (
        <Form submit="Join the clan" action={afterNaming(() => clans.join(first.id).then(read))}>
          <GuestName />
        </Form>
      )}
    </>
  );
}
