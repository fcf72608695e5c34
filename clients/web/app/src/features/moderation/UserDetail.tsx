import type { ComponentChildren } from "preact";
import type { UserRecord } from "wyrmhall-client";
import { client } from "../../session/client";
import { Pending } from "../../ui/Pending";
import { UserBadge } from "../../ui/UserBadge";
import { ActionButton } from "./ActionButton";
import type { Action } from "./actions";
import { Log } from "./Log";
import { Matches } from "./Matches";
import { ReportRow } from "./Reports";
import { seatsMe } from "./seatsMe";
import { OpenTable } from "./Tables";
import { UserLink } from "./UserLink";
import { useCurrent } from "./useCurrent";
import { sanctionTitle, when } from "./words";

/** The user's sanctions, and a button for each thing that can be done to them. */
export function UserActions({ record }: { record: UserRecord }) {
  const { user, sanctions, banned } = record;
  const offered: Record<string, boolean> = {
    warn: true,
    mute: true,
    unmute: sanctions.some(({ kind }) => kind === "mute"),
    rename: true,
    ban: !record.tables.some(seatsMe),
    unban: banned,
    void_results: !!user.registered,
  };
  const actions = Object.keys(offered).filter((action) => offered[action]) as Action[];
  return (
    <>
      {sanctions.map((sanction) => (
        <p class={sanction.kind === "ban" ? "note bad" : "note gold"} key={sanction.id}>
          <b>{sanctionTitle(sanction)}</b>
          {sanction.reason && ": "}
          <bdi>{sanction.reason}</bdi>
        </p>
      ))}
      {record.protected ? (
        <p class="note">Only the operator can act on a moderator or their bots.</p>
      ) : (
        <div class="row">
          {actions.map((action) => (
            <ActionButton key={action} action={action} target={user.id} subject={user.name} />
          ))}
        </div>
      )}
    </>
  );
}

function Listed({ title, rows }: { title: string; rows: ComponentChildren[] }) {
  return rows.length ? (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      <ul class="moderation-list">{rows}</ul>
    </section>
  ) : null;
}

export function UserDetail({ id }: { id: string }) {
  const { value: record, error } = useCurrent(() => client.request("mod_user", { user: id }));
  if (!record) return <Pending error={error} />;
  const { user, owner, reports, tables, bots, dragons = [] } = record;
  return (
    <>
      <section class="panel stack" aria-label="User">
        <div class="row">
          <h2>
            <bdi>{user.name}</bdi>
          </h2>
          <UserBadge user={user} />
          {record.moderator && <span class="badge good">moderator</span>}
          {record.banned && <span class="badge bad">banned</span>}
        </div>
        <p class="muted small">
          {user.id}, here since {when(record.created_at)}. <a href={`/u/${user.id}`}>Profile</a>
        </p>
        {owner && (
          <p>
            Owned by <UserLink user={owner} />
          </p>
        )}
        <UserActions record={record} />
      </section>
      <Listed
        title="Reports"
        rows={reports.map((report) => <ReportRow key={report.id} report={report} />)}
      />
      <Listed
        title="Open tables"
        rows={tables.map((table) => <OpenTable key={table.id} table={table} />)}
      />
      <Listed
        title="Bot accounts"
        rows={bots.map((bot) => (
          <li class="moderation-row" key={bot.id}>
            <UserLink user={bot} />
          </li>
        ))}
      />
      <Listed
        title="Dragons’ names"
        rows={[...new Set(dragons)].map((name) => (
          <li class="moderation-row" key={name}>
            <bdi>{name}</bdi>
          </li>
        ))}
      />
      <section class="panel" aria-label="History">
        <h2>History</h2>
        <Log user={user.id} />
      </section>
      <section class="panel" aria-label="Matches">
        <h2>Matches</h2>
        <Matches user={user.id} />
      </section>
    </>
  );
}
