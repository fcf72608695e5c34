import type { OwnEntry } from "wyrmhall-client";
import { path } from "../../router/location";
import { client, ownTables } from "../../session/client";
import { isAt, onTv, tableHere } from "../../session/inGame";
import { storedSignal } from "../../session/storage";
import { ownEntries, tournaments } from "../../session/tournaments";
import { useTimeLeft } from "../../session/useTimeLeft";
import { Banner } from "../../ui/Banner";
import { DismissButton } from "../../ui/DismissButton";
import { RequestButton } from "../../ui/RequestButton";
import { HOUR_MS } from "../../ui/words";
import { Countdown } from "./Countdown";
import { type Call, calls, endCall } from "./calls";
import { entryIn, pageOf } from "./entries";
import { NewsBanner } from "./NewsBanner";

const SOON_MS = 10 * 60_000;
/** After this long it is no longer an evening's event, and the home page is reminder enough. */
const EVENING_MS = 6 * HOUR_MS;

/** The reminders that were dismissed. Each ends with the state that it was about. */
const dismissed = storedSignal<string[]>("reminders", []);
const keyOf = ({ tournament, state }: OwnEntry) => `${tournament.id} ${tournament.status} ${state}`;
ownEntries.subscribe((entries) => {
  const current = entries.map(keyOf);
  if (entries.length) dismissed.value = dismissed.peek().filter((key) => current.includes(key));
});

function CallBanner({ table, tournament, stage, readyBy }: Call) {
  const name = entryIn(tournament)?.tournament.name;
  const text = (
    <>
      Your game in <b>{name ? <bdi>{name}</bdi> : "the tournament"}</b>{" "}
      {{ unready: "is ready", ready: "is about to begin", begun: "has begun" }[stage]}.{" "}
      {stage === "unready" && readyBy && <Countdown until={readyBy} />}
    </>
  );
  return (
    <Banner label="Your tournament game" class="gold" text={text}>
      <a class="button small primary" href={`/t/${table}`}>
        {stage === "unready" ? "Play" : "Go to it"}
      </a>
      {stage === "begun" && <DismissButton onClick={() => endCall(table)} />}
    </Banner>
  );
}

function Reminder({ entry }: { entry: OwnEntry }) {
  const { id, name, status, starts_at: startsAt } = entry.tournament;
  const early = useTimeLeft(startsAt === undefined ? null : startsAt - SOON_MS) > 0;
  const named = (
    <a href={pageOf(id)}>
      <bdi>{name}</bdi>
    </a>
  );
  const dismiss = () => (dismissed.value = [...dismissed.value, keyOf(entry)]);
  if (entry.state === "no_show") {
    const text = <>You missed a game in {named}, and were withdrawn.</>;
    return (
      <Banner label="Missed game" class="gold wordy" text={text}>
        <RequestButton class="small primary" action={() => tournaments.join(id)}>
          Come back
        </RequestButton>
        <DismissButton onClick={dismiss} />
      </Banner>
    );
  }
  if (entry.state !== "active" || entry.table || path.value.startsWith("/t/")) return null;
  // Nobody is called to such a game until they have checked in.
  if (entry.tournament.check_in && status !== "waiting") return null;
  if (startsAt === undefined || early || client.now() - startsAt > EVENING_MS) return null;
  const text =
    status === "waiting" ? (
      <>
        {named} starts in <Countdown until={startsAt} />.
      </>
    ) : (
      <>You are playing in {named}, and will be called to your next game.</>
    );
  return (
    <Banner label="Your tournament" text={text}>
      <DismissButton onClick={dismiss} />
    </Banner>
  );
}

/** A call to a table, and at a table the organiser's news. They come before other banners. */
export function CallBanners() {
  const isOn = ({ table, tournament }: Call) =>
    ownTables.value.includes(table) && entryIn(tournament)?.table === table;
  const shown = calls.value.filter(
    (call) => !isAt(call.table) && (call.stage !== "begun" || isOn(call)),
  );
  const here = tableHere.value?.tournament;
  return (
    <>
      {shown.map((call) => (
        <CallBanner key={call.table} {...call} />
      ))}
      {here && <NewsBanner tournament={here} />}
    </>
  );
}

/** That a tournament starts soon or is on, or has withdrawn the user. Its own page says so itself. */
export function ReminderBanners() {
  const wanted = (entry: OwnEntry) =>
    !dismissed.value.includes(keyOf(entry)) && !path.value.startsWith(pageOf(entry.tournament.id));
  const entries = onTv() ? [] : ownEntries.value.filter(wanted);
  return (
    <>
      {entries.map((entry) => (
        <Reminder key={entry.tournament.id} entry={entry} />
      ))}
    </>
  );
}
