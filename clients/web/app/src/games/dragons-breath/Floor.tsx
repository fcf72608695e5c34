/** The snow under the nest: the fallen stones, or the ways to lift the next ring. */

import type { Odds } from "wyrmhall-client/games/dragons-breath";
import { capital, classes, same } from "../../table/kit";
import { type Choice, stonesOf } from "./choice";
import { COLOURS, type Colour, countOf, Stone, type View } from "./pieces";
import { describeMove } from "./words";

interface Props {
  view: View;
  choice: Choice;
}

function Heap({ colour, view, choice }: Props & { colour: Colour }) {
  const count = countOf(view.board.fallen, colour);
  const held = countOf(choice.stones, colour);
  const hinted = choice.hint && stonesOf(choice.hint).includes(colour);
  const look = {
    class: classes("db-heap", held > 0 && "db-held", hinted && "hinted"),
    "data-anchor": `heap-${colour}`,
    "aria-label": `${count} ${colour}${held ? `, ${held} chosen` : ""}`,
  };
  const face = (
    <>
      <span class="db-pile" data-count={count}>
        {Array.from({ length: count }, (_, index) => (
          <Stone key={index} colour={colour} />
        ))}
      </span>
      <span>
        {count} {colour}
      </span>
      {held > 0 && <b>{held}</b>}
    </>
  );
  return choice.canTake(colour) ? (
    <button type="button" {...look} aria-pressed={held > 0} onClick={() => choice.take(colour)}>
      {face}
    </button>
  ) : (
    <span role="img" {...look}>
      {face}
    </span>
  );
}

function Chance({ label, percent }: { label: string; percent: number }) {
  return (
    <span class="db-chance" style={{ "--percent": `${percent}%` }}>
      {label} <b>{percent}%</b>
    </span>
  );
}

function Lift({ manner, odds, view, choice }: Props & { manner: string; odds: Odds }) {
  const move = view.moves.find((each) => same(each, { lift: manner }));
  const face = (
    <>
      <strong>{capital(manner)}</strong>
      <Chance label="Each stone falls" percent={odds.stone} />
      <Chance label="The egg falls" percent={odds.egg} />
    </>
  );
  if (!move) return <p class="db-lift">{face}</p>;
  const held = same(move, choice.lift);
  return (
    <button
      type="button"
      class={classes("db-lift", held && "db-held", move === choice.hint && "hinted")}
      aria-pressed={held}
      onClick={() => choice.grip(move)}
    >
      {face}
    </button>
  );
}

function guidance({ moves, board }: View, { offers, spot }: Choice): string {
  const ring = board.lifted + 1;
  if (board.odds) return moves.length ? `Choose how to lift ring ${ring}.` : "The ways to lift";
  if (!moves.length) return "The fallen stones";
  if (offers.length) return `Choose a glowing space to ${spot ? "shift" : "place"} it.`;
  const two = moves.some((move) => stonesOf(move).length > 1);
  if (two) return "Choose one or two stones.";
  const shifts = moves.some((move) => "shift" in move);
  return shifts ? "Choose a stone, or a ringed one to shift." : "Choose a stone.";
}

export function Floor({ view, choice }: Props) {
  const { odds } = view.board;
  const falling = view.events.some((event) => event.kind === "lifted");
  const confirm = choice.offers.find((move) => !("amulet" in move));
  return (
    <section class="db-floor" aria-label="Fallen stones">
      {odds ? (
        <div class="db-lifts">
          {Object.entries(odds).map(([manner, chances]) => (
            <Lift key={manner} manner={manner} odds={chances} view={view} choice={choice} />
          ))}
        </div>
      ) : (
        <div class={classes("db-heaps", falling && "db-falling")}>
          {COLOURS.map((colour) => (
            <Heap key={colour} colour={colour} view={view} choice={choice} />
          ))}
        </div>
      )}
      <div class="db-guide" aria-live={view.moves.length ? "polite" : "off"}>
        {confirm ? (
          <button type="button" class="button primary" onClick={() => choice.play(confirm)}>
            {describeMove(confirm, view)}
          </button>
        ) : (
          guidance(view, choice)
        )}
      </div>
    </section>
  );
}
