import type { Party, User } from "wyrmhall-client";
import { me } from "../../session/client";
import { PersonRow } from "../../ui/PersonRow";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { companions, leadsParty, parties, party } from "./party";
import { names } from "./words";

function Row({ user, detail, remove }: { user: User; detail?: string; remove: string }) {
  return (
    <PersonRow user={user} detail={detail && <small class="muted">{detail}</small>}>
      {leadsParty.value && user.id !== me.value?.id && (
        <RequestButton
          aria-label={`${remove}: ${user.name}`}
          action={() => parties.remove(user.id)}
        >
          {remove}
        </RequestButton>
      )}
    </PersonRow>
  );
}

function advice({ members }: Party): string {
  if (members.length === 1) return "Once someone joins, your quick match takes them along.";
  if (leadsParty.value) return "Choose Quick match under any game, and everyone comes along.";
  return `When ${names(members.slice(0, 1))} looks for a quick match, you come along.`;
}

export function PartyPanel() {
  const own = party.value;
  if (!own) return null;
  return (
    <Section title="Your party">
      <p class="muted">{advice(own)}</p>
      <ul>
        {own.members.map((user) => (
          <Row
            key={user.id}
            user={user}
            detail={user.id === own.leader ? "Leader" : undefined}
            remove="Remove"
          />
        ))}
        {own.invited.map((user) => (
          <Row key={user.id} user={user} detail="Invited" remove="Withdraw" />
        ))}
      </ul>
      <div class="row">
        {leadsParty.value && companions.value.length > 0 && (
          <a class="button primary" href="/">
            Choose a game
          </a>
        )}
        <RequestButton action={() => parties.leave()}>Leave party</RequestButton>
      </div>
    </Section>
  );
}
