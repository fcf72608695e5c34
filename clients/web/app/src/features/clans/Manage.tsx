import { useState } from "preact/hooks";
import type { ClanView } from "wyrmhall-client";
import { go } from "../../router/location";
import { eyrieOpen } from "../../session/eyrie";
import { PeopleSearch } from "../../session/PeopleSearch";
import { Dialog } from "../../ui/Dialog";
import { PersonRow } from "../../ui/PersonRow";
import { RequestButton } from "../../ui/RequestButton";
import { Section } from "../../ui/Section";
import { PlayerButton } from "../people";
import { Ask } from "./Ask";
import { Answers } from "./ClanActions";
import { ClanForm } from "./ClanForm";
import { clans } from "./requests";

export function Manage({ view }: { view: ClanView }) {
  return (
    <>
      <Requests {...view} />
      {view.you === "owner" && <Settings {...view} />}
      <Bans {...view} />
    </>
  );
}

function Requests({ clan, requests = [] }: ClanView) {
  return (
    <Section title="Asking to join">
      {!requests.length && (
        <p class="muted">
          {clan.open ? "Anyone can join, so nobody has to ask." : "Nobody is waiting."}
        </p>
      )}
      <ul>
        {requests.map(({ user, message }) => (
          <PersonRow key={user.id} user={user} detail={message && <q dir="auto">{message}</q>}>
            <Answers clan={clan.id} user={user} />
            <RequestButton
              class="quiet"
              aria-label={`Ban ${user.name}`}
              action={() => clans().ban(clan.id, user.id)}
            >
              Ban
            </RequestButton>
            <PlayerButton user={user} />
          </PersonRow>
        ))}
      </ul>
    </Section>
  );
}

function Settings({ clan }: ClanView) {
  const [editing, setEditing] = useState(false);
  return (
    <Section title="The clan">
      <div class="row">
        <button type="button" class="button" onClick={() => setEditing(true)}>
          Edit the clan
        </button>
        <Ask
          label="Close the clan"
          title="Close the clan?"
          tone="danger"
          action={() =>
            clans()
              .close(clan.id)
              .then(() => go("/clans"))
          }
        >
          <p>
            Everyone leaves, its chat is deleted, and anyone can take its name. This cannot be
            undone.
          </p>
          {eyrieOpen.value && (
            <p>
              From the hoard, each member gets what they gave and what they could still take today.
              Anything more is lost.
            </p>
          )}
        </Ask>
      </div>
      {editing && (
        <Dialog title="Edit the clan" wide onClose={() => setEditing(false)}>
          <ClanForm
            clan={clan}
            submit="Save"
            save={(details) =>
              clans()
                .edit(clan.id, details)
                .then(() => setEditing(false))
            }
          />
        </Dialog>
      )}
    </Section>
  );
}

function Bans({ clan, bans = [] }: ClanView) {
  return (
    <Section title="Banned">
      {!bans.length && <p class="muted">Nobody is banned.</p>}
      <ul>
        {bans.map(({ user }) => (
          <PersonRow key={user.id} user={user}>
            <RequestButton
              aria-label={`Lift the ban of ${user.name}`}
              action={() => clans().ban(clan.id, user.id, false)}
            >
              Lift the ban
            </RequestButton>
          </PersonRow>
        ))}
      </ul>
      <PeopleSearch
        label="Ban someone by name, even if they have left"
        actions={(user, clear) => (
          <RequestButton
            class="danger"
            aria-label={`Ban ${user.name}`}
            action={() => clans().ban(clan.id, user.id).then(clear)}
          >
            Ban
          </RequestButton>
        )}
      />
    </Section>
  );
}
