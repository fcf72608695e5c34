import { useState } from "preact/hooks";
import type { Tournament } from "wyrmhall-client";
import { client } from "../../session/client";
import { tournamentApi } from "../../session/useTournament";
import { Form, Select } from "../../ui/forms";
import { Pending } from "../../ui/Pending";
import { useLoaded } from "../../ui/useLoaded";
import { DialogButton } from "./DialogButton";
import { organising } from "./requests";

const NOBODY = 0;

interface Props {
  tournament: Tournament;
  named: number[];
}

/** An officer's choice of who plays on which board of a clan match. */
export function LineUp(props: Props) {
  const label = props.named.length ? "Change the line-up" : "Name the line-up";
  return (
    <DialogButton label={label} title="Your clan’s line-up">
      {(close) => <LineUpForm {...props} close={close} />}
    </DialogButton>
  );
}

function LineUpForm({ tournament, named, close }: Props & { close(): void }) {
  const { id, terms, players } = tournament;
  const [boards, setBoards] = useState(() =>
    Array.from({ length: terms.boards ?? 0 }, (_, at) => named[at] ?? NOBODY),
  );
  const { value: ours, error } = useLoaded(`${id} ${players}`, () => clanmates(id));
  if (!ours) return <Pending error={error} />;
  if (!ours.length) return <p>Nobody from your clan has entered yet.</p>;

  /** Whoever is chosen for a second board changes places with the player there. */
  function choose(board: number, entrant: number) {
    const displaced = boards[board] ?? NOBODY;
    const others = boards.map((each) => (each === entrant && each !== NOBODY ? displaced : each));
    setBoards(others.map((each, at) => (at === board ? entrant : each)));
  }
  const chosen = boards.filter((each) => ours.some(({ entrant }) => entrant === each));
  const save = () => organising().lineUp(id, chosen).then(close);
  return (
    <Form submit="Save the line-up" action={save}>
      <p class="help">
        It is secret until the start, and locked then. Without one, your best-rated players are
        chosen.{terms.challenger && " The battle starts as soon as both line-ups are full."}
      </p>
      {boards.map((entrant, board) => (
        <Select
          key={board}
          label={`Board ${board + 1}`}
          value={entrant}
          options={[[NOBODY, "Nobody"], ...ours.map((each) => [each.entrant, each.name] as const)]}
          onChange={(picked) => choose(board, picked)}
        />
      ))}
      {chosen.length > 0 && chosen.length < boards.length && (
        <p class="note gold" role="status">
          Those you name play on the first boards. The other clan wins any board that only it fills.
        </p>
      )}
    </Form>
  );
}

/** A followed tournament may leave lines out, so this reads the whole of it. */
async function clanmates(id: string) {
  const [own, whole] = await Promise.all([client.request("my_clan", {}), tournamentApi.get(id)]);
  return whole.standings.filter(({ clan, state }) => clan === own.clan?.id && state === "active");
}
