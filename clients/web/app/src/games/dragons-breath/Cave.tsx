/** The egg on its column of stones, in rings of ice. */

import { classes, plural } from "../../table/kit";
import { Gem, Stones, tally, type View } from "./pieces";

const RINGS = [1, 2, 3];
const PLACES = Array.from({ length: 12 }, (_, place) => place);
const RING_HEIGHT = 50;

const topOf = (ring: number) => 92 + (ring - 1) * RING_HEIGHT;

/** Two rows of six, which sag towards the middle like the ring around them. */
function position(ring: number, place: number): string {
  const [row, column] = [place < 6 ? 1 : 0, place % 6];
  const sag = 7 - (column - 2.5) ** 2;
  return `translate(${33 + column * 22} ${topOf(ring) + 3 + row * 22 + sag}) scale(.98)`;
}

function Ring({ ring, leaving }: { ring: number; leaving: boolean }) {
  return (
    <g transform={`translate(0 ${topOf(ring)})`}>
      <g class={classes("db-ring", leaving && "db-leaving")}>
        <path d="M26 0q74 22 148 0v48q-74 22-148 0z" />
        <path class="db-glint" d="M31 8v34M168 8v14" />
        <circle cx={180} cy={25} r={10} />
        <text x={180} y={29.5}>
          {ring}
        </text>
      </g>
    </g>
  );
}

function Column({ board, events, seq }: View) {
  const lift = events.find((event) => event.kind === "lifted");
  const layers = RINGS.map((ring) => {
    const stones = tally(Object.values(board.nest[ring] ?? {}));
    return `Layer ${ring}, ${ring > board.lifted ? "in ice" : "exposed"}: ${stones}.`;
  });
  return (
    <svg class="db-column" viewBox="0 10 200 260" role="img" aria-label={layers.join(" ")}>
      <ellipse cx={100} cy={250} rx={98} ry={18} fill="#dff3fb" />
      <path d="M32 92h136v150q-68 20-136 0z" fill="#1d4468" stroke="#4f86ad" />
      <ellipse cx={100} cy={92} rx={board.lifted ? 68 : 74} ry={10} fill="#bfe6f5" />
      {RINGS.flatMap((ring) =>
        PLACES.map((place) => {
          const colour = board.nest[ring]?.[place];
          return (
            <g key={`${ring}-${place}`} transform={position(ring, place)}>
              <circle cx={12} cy={12} r={2} fill="#fff2" data-anchor={`nest-${ring}-${place}`} />
              {colour && <Gem colour={colour} />}
            </g>
          );
        }),
      )}
      {RINGS.filter((ring) => ring > board.lifted || ring === lift?.ring).map((ring) => (
        <Ring key={ring} ring={ring} leaving={ring <= board.lifted} />
      ))}
      <g
        key={lift && seq}
        class={classes("db-egg", lift && (lift.egg_fell ? "db-fall" : "db-rock"))}
      >
        <path d="M100 18c17 0 30 29 30 48s-13 30-30 30-30-11-30-30 13-48 30-48z" fill="#ffe2a0" />
        <path
          d="M116 27q14 18 14 39c0 19-13 30-30 30q-14 0-22-8c30 4 46-24 38-61z"
          fill="#eebb62"
        />
        <path
          d="M90 44h.1M106 38h.1M84 66h.1M103 60h.1M96 79h.1"
          stroke="#e08a3c"
          stroke-width={7}
          stroke-linecap="round"
        />
        {board.egg_fell && (
          <path
            d="M72 54l12 7 8-11 9 13 9-11 8 8 10-5"
            fill="none"
            stroke="#6b3a1a"
            stroke-width={3}
          />
        )}
      </g>
    </svg>
  );
}

export function Cave({ view }: { view: View }) {
  const { board } = view;
  return (
    <section class="db-cave" aria-label="The nest">
      <svg class="db-icicles" viewBox="0 0 300 40" preserveAspectRatio="none" aria-hidden="true">
        <path d="M0 0h300v30l-9-18-9 26-10-28-12 10-10-13-18 9-14-11-30 6-20-7-24 8-20-7-22 10-14-8-14 17-10-15-12 30-11-29-11 14-12-12L0 36z" />
      </svg>
      <h2>
        Round {board.round} of {board.rounds}
      </h2>
      <Column {...view} />
      <div class="db-facts">
        <p>{plural(RINGS.length - board.lifted, "ring")} left</p>
        <p class={classes(board.egg_fell && "db-alarm")}>
          {board.egg_fell ? "The egg fell" : "The egg is safe"}
        </p>
        <p>Deck: {plural(board.deck, "amulet")}</p>
        <p data-anchor="aside">
          Set aside: {board.aside.length}
          <Stones stones={board.aside} label="Set aside" />
        </p>
      </div>
    </section>
  );
}
