import { useEffect } from "preact/hooks";
import type { OpenChallenge, Presence, Table, TableState } from "wyrmhall-client";
import { isSlow } from "../../catalog/clocks";
import { client, status as connection } from "../../session/client";
import { useTimeLeft } from "../../session/useTimeLeft";
import { attempt } from "../../ui/toasts";
import { list, plural, timeLeftWords } from "../../ui/words";
import { isAsked, ownPart } from "./challenges";
import { useAttention } from "./useAttention";
import { absenceWords } from "./words";

interface Props {
  challenge: OpenChallenge;
  table: Table;
  state: TableState;
  presence: Presence | null;
}

const names = (people: { name: string }[]) => list(people.map(({ name }) => `\u2068${name}\u2069`));

function TimeToAnswer({ until, slow }: { until: number; slow: boolean }) {
  return (
    <p class="help">
      The challenge stands for another {timeLeftWords(useTimeLeft(until))}.{" "}
      {slow
        ? "The game begins as soon as every seat is taken, and nobody needs to wait here."
        : "The game begins only when everyone is on this page, so you may leave it meanwhile."}
    </p>
  );
}

/** The server takes a watching player to be there, so a page with nobody at it stops watching. */
function useAway(table: Table, away: boolean): void {
  const online = connection.value === "online";
  useEffect(() => {
    if (!away || !online) return;
    client.request("unwatch", { table: table.id }).catch(() => {});
    return () => {
      if (client.tables.has(table.id)) client.request("watch", { table: table.id }).catch(() => {});
    };
  }, [away, online]);
}

/** What a challenge's table is waiting for. It also starts a live game once everyone is there. */
export function ChallengeStatus({ challenge, table, state, presence }: Props) {
  const { public: shown, seat: own } = state;
  const slow = isSlow(challenge.listing.clock);
  const sitters = Object.entries(shown.seats).map(([seat, each]) => ({ ...each, seat: +seat }));
  const free = shown.size - sitters.length;
  const unanswered = challenge.invited.filter((each) => !each.answer && !shown.seats[each.seat]);
  const others = sitters.filter(({ user, seat }) => user && seat !== own);
  const away = others.filter(({ seat }) => presence && !presence.connected.includes(seat));
  const unready = own !== null && shown.ready_check && !shown.seats[own]?.ready;
  const gathered = !free && (slow || (presence && !away.length));
  const attentive = useAttention();
  const absent = !attentive && !slow && own !== null;
  // A live game starts once all are watching, so the page's random value must come first.
  const confirms = attentive && unready && (gathered || !slow);
  useAway(table, absent);
  useEffect(() => void (confirms && attempt(table.ready())), [confirms]);

  function status(): string {
    const asks = ownPart(challenge)?.partner ? "asks you to be their partner" : "challenges you";
    if (own === null && isAsked(challenge)) return `${names([challenge.user])} ${asks}`;
    if (absent) return "Still there? Touch the page, and the game can begin";
    if (unanswered.length) return `Waiting for ${names(unanswered.map((i) => i.user))} to answer`;
    if (free) return `Waiting for ${plural(free, "more player")}`;
    if (away.length && !slow) return `Waiting for ${names(away)} to come to the table`;
    return "Waiting until everyone is ready";
  }

  return (
    <>
      <p id="status" class="note row" role="status">
        <span class="beacon" />
        {status()}
      </p>
      {challenge.invited.filter(absenceWords).map((each) => (
        <p key={each.seat} class="note gold">
          <bdi>{each.user.name}</bdi> {absenceWords(each)}
        </p>
      ))}
      {unanswered.length > 0 && <TimeToAnswer until={challenge.expires_at} slow={slow} />}
      {!free && !slow && away.length > 0 && (
        <p class="help">They have been told. No clock runs until everyone is on this page.</p>
      )}
    </>
  );
}
