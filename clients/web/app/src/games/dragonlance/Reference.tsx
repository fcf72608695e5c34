import { Citadel, Die, Dragon, Figure, Glyph, Lance, Terrain, Tower } from "./art";
import { Entries } from "./Guide";
import type { View } from "./types";

export function Reference({ view: { board, options } }: { view: View }) {
  const { map, guide } = board;
  return (
    <div class="dl-reference stack">
      <ul class="dl-legend">
        <li>
          <Figure>
            <Lance />
          </Figure>
          <p>
            <b>To win,</b> carry the lance to your lair and descend to 0, or be the last with
            dragons. After round {board.max_rounds} the lance wins, or else most dragons.
          </p>
        </li>
        <li>
          <Die face={7} />
          <p>
            <b>Roll,</b> and spend every point among your dragons: one for a hex, one for a level.
            No dragon crosses the same edge three times in a turn. A roll of 1 or 2 draws a spell.
          </p>
        </li>
        <li>
          <Figure>
            <Dragon colour="gold" altitude={6} />
          </Figure>
          <p>
            <b>Its number is its altitude,</b> at most {map.ceiling} when it stops. Each level takes
            a marker from a shared supply. No two dragons share a hex.
          </p>
        </li>
        <li>
          <Glyph name="gate" />
          <p>
            <b>Walls</b> cannot be flown over. Go in by your own gate, one dragon at a time, and out
            by any, at {map.gate_height} or lower.
          </p>
        </li>
        <li>
          <Figure>
            <Tower />
          </Figure>
          <p>
            <b>The tower:</b> fly onto it at {map.ceiling} to take the lance, which adds 5 in any
            fight. If its bearer crashes, it comes back here.
          </p>
        </li>
        <li>
          <Glyph name="sword" />
          <p>
            <b>Attack</b> a neighbour at your altitude, once a dragon a turn: a die each, plus the
            points your dragon spent. The loser falls by the difference and crashes at 0. Going for
            the lance or an item gives the defender +3.
          </p>
        </li>
        {options.terrain && (
          <li>
            <Figure>
              <Terrain kind="mountain" />
            </Figure>
            <p>
              <b>Terrain:</b> forests need altitude 3 and mountains 5; falling lower is a crash. A
              dragon that falls into water only misses a turn.
            </p>
          </li>
        )}
        {options.advanced && (
          <li>
            <Figure>
              <Citadel />
            </Figure>
            <p>
              <b>Citadels</b> drift clockwise each round and knock dragons aside. Enter at{" "}
              {map.citadel_door} and roll 5 or more to find the item; keep it if it is of your side.
            </p>
          </li>
        )}
      </ul>
      <p class="help">
        Drag the map to pan it, and pinch or scroll to zoom. Choose any hex, dragon or card to read
        about it; only a labelled button makes a move. A lit hex shows what it costs to fly there,
        with an arrow if the way climbs or descends. With the keyboard, Tab to the map: its keys are
        then shown.
      </p>
      <details>
        <summary>Spells</summary>
        <Entries board={board} ids={Object.keys(guide.spells)} />
      </details>
      {options.advanced && (
        <>
          <details>
            <summary>Leaders</summary>
            <p>Each horde has one. The power serves all its dragons, for the whole game.</p>
            <Entries board={board} ids={Object.keys(guide.leaders)} />
          </details>
          <details>
            <summary>Items</summary>
            <p>
              Each citadel hides one, which serves only the dragon that carries it. A dragon carries
              one and a horde two. An item goes back if its bearer is disarmed or takes the lance,
              and is lost in a crash.
            </p>
            <Entries board={board} ids={Object.keys(guide.items)} />
          </details>
        </>
      )}
    </div>
  );
}
