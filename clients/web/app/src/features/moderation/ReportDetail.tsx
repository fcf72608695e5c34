import type { Evidence, ReportedMatch } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { client, me } from "../../session/client";
import { describeEnding } from "../../table/narration";
import { classes } from "../../ui/classes";
import { Pending } from "../../ui/Pending";
import { ScrollingLog } from "../../ui/ScrollingLog";
import { capital } from "../../ui/words";
import { ActionButton } from "./ActionButton";
import { ClanCopy } from "./ClanTools";
import { StatusBadge } from "./Reports";
import { UserActions } from "./UserDetail";
import { UserLink } from "./UserLink";
import { useCurrent } from "./useCurrent";
import { REASONS, when } from "./words";

const WITHHELD = {
  playing: "You have a part in this match, so its chat and the reporter’s words wait for its end.",
  delay: "This table has a spectator delay, and its chat is shown with the same delay.",
};

const ROOMS: Record<string, string> = {
  players: "to the players",
  team: "to their team",
  clan: "to the clan",
  spectators: "to the spectators",
};

const STATES = {
  waiting: "had not started",
  playing: "was being played",
  finished: "had finished",
  aborted: "had been aborted",
};

function Match({
  match,
  table,
  reported,
}: {
  match: ReportedMatch;
  table: string;
  reported: string;
}) {
  const game = gameName(match.game);
  const impartial = !match.seats.some(({ user }) => user?.id === me.value?.id);
  return (
    <section class="panel stack" aria-label="Match">
      <h2>{game}</h2>
      <p class="muted">
        This {match.rated ? "rated" : "casual"} match {STATES[match.status]} when it was reported.{" "}
        {match.ending && describeEnding(match.ending)}
      </p>
      <ul>
        {match.seats.map(({ seat, user, bot, rank }) => (
          <li key={seat}>
            Seat {seat + 1}: {user ? <UserLink user={user} /> : `${capital(bot ?? "")} bot`}
            {user && bot && ", with a bot standing in"}
            {rank && `, place ${rank}`}{" "}
            {user?.id === reported && <span class="badge bad">reported</span>}
          </li>
        ))}
      </ul>
      <div class="row">
        <a class="button" href={match.replay ?? `/t/${table}`}>
          {match.replay ? "Replay" : "Watch"}
        </a>
        {impartial && !match.replay && (
          <ActionButton action="end_table" target={table} subject={game} />
        )}
        {impartial && match.replay && match.rated && (
          <ActionButton action="void_match" target={table} subject={game} />
        )}
      </div>
    </section>
  );
}

function Chat({ chat, withheld, report }: Evidence) {
  return (
    <section class="panel stack" aria-label="Chat">
      <h2>Chat</h2>
      {withheld && <p class="note">{WITHHELD[withheld]}</p>}
      {!withheld && !chat.length && <p class="muted">No chat came with this report.</p>}
      <ScrollingLog label="The attached chat">
        <ol class="moderation-chat">
          {chat.map(({ user, room, text, time, line }, index) => (
            <li key={index} class={classes(user.id === report.user.id && "reported")}>
              <small class="muted">
                <UserLink user={user} /> · {ROOMS[room]} · {new Date(time).toLocaleTimeString()}
              </small>
              <p dir="auto">{text}</p>
              {report.clan && user.id === report.user.id && (
                <ActionButton
                  action="delete_clan_line"
                  target={`${report.clan.id}:${line}`}
                  subject={text.slice(0, 40)}
                />
              )}
            </li>
          ))}
        </ol>
      </ScrollingLog>
    </section>
  );
}

function Decision({ report }: Evidence) {
  const { id, user, status } = report;
  const { value: record, error } = useCurrent(() => client.request("mod_user", { user: user.id }));
  return (
    <section class="panel stack" aria-label="Decision">
      <h2>
        Act on <bdi>{user.name}</bdi>
      </h2>
      {record ? <UserActions record={record} /> : <Pending error={error} />}
      {status === "open" && (
        <>
          <h2>Close the report</h2>
          <div class="row">
            <ActionButton action="resolve" target={id} subject={`report ${id}`} />
            <ActionButton action="dismiss" target={id} subject={`report ${id}`} />
          </div>
        </>
      )}
    </section>
  );
}

export function ReportDetail({ id }: { id: string }) {
  const { value, error } = useCurrent(() => client.request("mod_report", { report: id }));
  if (!value) return <Pending error={error} />;
  const { report, reported_name: nameThen, texts, match } = value;
  return (
    <>
      <section class="panel stack" aria-label="Report">
        <div class="row spread">
          <h2>{REASONS[report.reason]}</h2>
          <StatusBadge status={report.status} />
        </div>
        <p>
          <UserLink user={report.reporter} /> reported <UserLink user={report.user} /> on{" "}
          {when(report.time)}.
        </p>
        {nameThen !== report.user.name && (
          <p>
            Their name was then <bdi>{nameThen}</bdi>.
          </p>
        )}
        {texts.map((text) => (
          <p class="note" dir="auto" key={text}>
            {text}
          </p>
        ))}
      </section>
      {report.clan && <ClanCopy clan={report.clan} />}
      {(match || report.clan) && <Chat {...value} />}
      {match && report.table && (
        <Match match={match} table={report.table} reported={report.user.id} />
      )}
      <Decision {...value} />
    </>
  );
}
