import type { LogEntry } from "wyrmhall-client";
import { client } from "../../session/client";
import { Paged } from "./Paged";
import { UserLink } from "./UserLink";
import { deedOf, when } from "./words";

function Entry({ entry }: { entry: LogEntry }) {
  const { moderator, user, table, clan, report, until, detail, reason } = entry;
  return (
    <li class="moderation-row">
      <div class="grow">
        <span>
          {moderator ? <UserLink user={moderator} /> : "The operator"} {deedOf(entry)}{" "}
          {user && <UserLink user={user} />}
          {table && <a href={`/t/${table}`}>a table</a>}
          {clan && (
            <>
              ,{" "}
              <a href={`/clans/${clan}`}>
                <bdi>{detail}</bdi>
              </a>
            </>
          )}
          {detail && !clan && <q dir="auto">{detail}</q>}
          {until && ` until ${when(until)}`}
        </span>
        {reason && <q dir="auto">{reason}</q>}
        <small class="muted">
          {when(entry.time)}{" "}
          {report && <a href={`/moderation/reports/${report}`}>Report {report}</a>}
        </small>
      </div>
    </li>
  );
}

/** The whole log, or what it says about one user. */
export function Log({ user }: { user?: string }) {
  return (
    <Paged
      load={(after) => client.request("mod_log", { user, after })}
      rows={({ entries }) => entries.map((entry) => <Entry key={entry.id} entry={entry} />)}
      empty="Nothing has been logged."
    />
  );
}
