import { useEffect, useState } from "preact/hooks";
import type { ClanMember, ClanView } from "wyrmhall-client";
import { Dialog } from "../../ui/Dialog";
import { PersonRow } from "../../ui/PersonRow";
import { RequestButton } from "../../ui/RequestButton";
import { PlayerButton } from "../people";
import { Ask } from "./Ask";
import { outranks } from "./ranks";
import { clans } from "./requests";

/** Nothing is pushed when a member comes or goes. */
const LOOK_AGAIN_MS = 30_000;

export function Members({ view, reload }: { view: ClanView; reload(): void }) {
  const [chosen, setChosen] = useState<string>();
  useEffect(() => {
    reload();
    const timer = setInterval(() => document.hidden || reload(), LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  }, []);
  const online = new Set(view.online);
  const place = ({ role, user }: ClanMember) =>
    role !== "member" ? 0 : online.has(user.id) ? 1 : 2;
  const members = [...view.clan.members].sort((a, b) => place(a) - place(b));
  const managed = members.find((member) => member.user.id === chosen && outranks(view, member));
  return (
    <section class="panel clan-members" aria-label="Members">
      <ul>
        {members.map((member) => (
          <PersonRow
            key={member.user.id}
            user={member.user}
            detail={
              <span class="row">
                {member.role !== "member" && <span class="badge gold">{member.role}</span>}
                {online.has(member.user.id) && <span class="badge good">online</span>}
              </span>
            }
          >
            {outranks(view, member) && (
              <button
                type="button"
                class="button"
                aria-label={`Manage ${member.user.name}`}
                onClick={() => setChosen(member.user.id)}
              >
                Manage
              </button>
            )}
            <PlayerButton user={member.user} />
          </PersonRow>
        ))}
      </ul>
      {managed && (
        <MemberDialog view={view} member={managed} onClose={() => setChosen(undefined)} />
      )}
    </section>
  );
}

interface DialogProps {
  view: ClanView;
  member: ClanMember;
  onClose(): void;
}

function MemberDialog({ view: { clan, you }, member: { user, role }, onClose }: DialogProps) {
  const name = <bdi>{user.name}</bdi>;
  const other = role === "officer" ? "member" : "officer";
  return (
    <Dialog title={`\u2068${user.name}\u2069`} onClose={onClose}>
      <div class="stack">
        {you === "owner" && !user.bot_account && (
          <>
            <RequestButton
              inDialog
              action={() => clans().setRole(clan.id, user.id, other).then(onClose)}
            >
              {role === "officer" ? "Make a plain member" : "Make an officer"}
            </RequestButton>
            <p class="help">
              Officers let people in, remove and ban members, delete messages and hold events.
            </p>
            <Ask
              label="Hand the clan over"
              title="Hand the clan over?"
              action={() => clans().setRole(clan.id, user.id, "owner").then(onClose)}
            >
              <p>{name} becomes the owner, and you an officer. Only they can hand it back.</p>
            </Ask>
          </>
        )}
        <RequestButton inDialog action={() => clans().remove(clan.id, user.id).then(onClose)}>
          Remove from the clan
        </RequestButton>
        <RequestButton
          inDialog
          class="danger"
          action={() => clans().ban(clan.id, user.id).then(onClose)}
        >
          Ban from the clan
        </RequestButton>
        <p class="help">
          Someone who is removed may come back. Someone who is banned cannot, until the ban is
          lifted.
        </p>
      </div>
    </Dialog>
  );
}
