import { useMemo, useState } from "preact/hooks";
import type { GameInfo, User } from "wyrmhall-client";
import { games } from "../../catalog/games";
import { SetupFields } from "../../catalog/SetupFields";
import { whyNotLevel } from "../../catalog/setup";
import { useClockField } from "../../catalog/useClockField";
import { go } from "../../router/location";
import { CasterPicker } from "../../session/CasterPicker";
import { me } from "../../session/client";
import { tableHere } from "../../session/inGame";
import { noteTable } from "../../session/tableNotes";
import { Check, Form, Select } from "../../ui/forms";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { Company, type Guest } from "./Company";
import { challenges } from "./challenges";
import { recall, remember, setupFor, withCompany } from "./remembered";

function whyUnratable(game: GameInfo, people: User[]): string | undefined {
  if (game.cooperative) return "A rating needs an opponent.";
  if (!me.value?.registered) return "Register to play rated games.";
  return people.every((each) => each.registered) ? undefined : "A guest cannot play rated games.";
}

function Fields({ user, offered, first }: { user: User; offered: GameInfo[]; first: GameInfo }) {
  const [last] = useState(recall);
  const [{ game, setup }, setTable] = useState({ game: first, setup: setupFor(first, last) });
  const [flags, setFlags] = useState({ rated: !!last?.rated, private: !!last?.private });
  const [company, setCompany] = useState<Guest[]>([{ user, partner: false }]);
  const [casters, setCasters] = useState<User[]>([]);
  const guests = company.slice(0, setup.seats - 1);
  const asked = { game: game.id, ...setup };
  const teams = useLoaded(JSON.stringify(asked), async () =>
    setup.seats > 2 ? challenges.teams(asked) : [],
  );
  const partnerSeats = (teams.value?.find((team) => team.includes(0))?.length ?? 1) - 1;
  const people = guests.map((each) => each.user);
  const unratable = whyUnratable(game, people) ?? whyNotLevel(game, setup);
  const rated = flags.rated && !unratable;
  const clock = useClockField(game, rated, last?.pace ?? "Standard");

  async function send(fields: Record<string, string | undefined>) {
    const partners = guests.filter((each) => each.partner && partnerSeats > 0);
    const table = await challenges.send({
      ...asked,
      user: user.id,
      others: people.slice(1).map(({ id }) => id),
      partners: partners.map((each) => each.user.id),
      clock: clock.clockOf(fields),
      private: flags.private,
      rated,
      casters: casters.length ? casters.map(({ id }) => id) : undefined,
    });
    remember({ game: game.id, setup, pace: clock.pace, ...flags });
    noteTable(table.id, { invite: table.invite });
    go(`/t/${table.id}`);
  }

  return (
    <Form submit="Send the challenge" action={send}>
      <Select
        label="Play"
        value={game}
        options={offered.map((each) => [each, each.name])}
        onChange={(next) => setTable({ game: next, setup: setupFor(next, last) })}
      />
      <SetupFields game={game} setup={setup} onChange={(next) => setTable({ game, setup: next })} />
      {setup.seats > 2 && (
        <Company
          guests={guests}
          seats={setup.seats - 1}
          partnerSeats={partnerSeats}
          onChange={setCompany}
        />
      )}
      {clock.field}
      <Check
        label="Rated"
        help={unratable}
        disabled={!!unratable}
        checked={rated}
        onChange={(on) => setFlags({ ...flags, rated: on })}
      />
      <Check
        label="Private"
        help="Unlisted: only those with a link can come."
        checked={flags.private}
        onChange={(on) => setFlags({ ...flags, private: on })}
      />
      <details class="more">
        <summary>For streams</summary>
        <div class="stack">
          <CasterPicker casters={casters} players={[me.value, ...people]} onChange={setCasters} />
        </div>
      </details>
    </Form>
  );
}

export function ChallengeForm({ user, game }: { user: User; game?: string }) {
  const installed = games.value;
  const offered = useMemo(
    () => installed.map(withCompany).filter(({ seats }) => seats.length),
    [installed],
  );
  const likely = game ?? tableHere.peek()?.game ?? recall()?.game;
  const first = offered.find(({ id }) => id === likely) ?? offered[0];
  return first ? <Fields user={user} offered={offered} first={first} /> : <Pending />;
}
