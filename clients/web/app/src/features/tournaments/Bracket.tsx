import type { Tournament } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { Section } from "../../ui/Section";
import { bracketOf, type Column, type Slot, sidesAtTable } from "./bracketLayout";
import { ownLine } from "./entries";
import { gameLink } from "./GameRow";
import { Scroller } from "./Scroller";
import { roundName, score } from "./words";
import "./bracket.css";

/** In pixels: a slot's width, the gap between columns, a side's height, and room for headings. */
const [WIDTH, GAP, ROW, TOP] = [184, 56, 28, 30];
const BETWEEN_SLOTS = 14;

function SlotBox({ slot: { sides, game }, tournament }: { slot: Slot; tournament: Tournament }) {
  const own = ownLine(tournament)?.entrant;
  const link = game && gameLink(game, tournament);
  const decided = sides.some(({ through }) => through);
  const rows = sides.map(({ entrant, name, points, through }) => (
    <span
      key={entrant}
      class={classes("slot-side", entrant === own && "own", decided && (through ? "won" : "lost"))}
    >
      <bdi>{name}</bdi>
      {through && <span class="sr-only">goes through</span>}
      <span>{points !== undefined && score(points)}</span>
    </span>
  ));
  if (sides.length === 1)
    rows.push(<span class="slot-side lost">{game ? "Bye" : "To be decided"}</span>);
  if (!link) return <div class={classes("slot", !sides.length && "free")}>{rows}</div>;
  return (
    <a class={classes("slot", link.live && "live")} href={link.href}>
      <span class="sr-only">{link.label}:</span>
      {rows}
    </a>
  );
}

/** From each slot to those it leads to: elbows, or curves where they may cross. */
function linesOf(columns: Column[], height: number, crossing: boolean): string {
  const middle = (board: number, count: number) => TOP + ((board - 0.5) * height) / count;
  const lines = columns.flatMap(({ slots }, index) =>
    slots.flatMap(({ board, from }) =>
      from.map((feeder) => {
        const [x, y] = [index * (WIDTH + GAP), middle(board, slots.length)];
        const start = middle(feeder, columns[index - 1]?.slots.length ?? 1);
        const half = x - GAP / 2;
        const way = crossing ? `C${half} ${start} ${half} ${y} ${x} ${y}` : `H${half}V${y}H${x}`;
        return `M${x - GAP} ${start}${way}`;
      }),
    ),
  );
  return lines.join("");
}

export function Bracket({ tournament }: { tournament: Tournament }) {
  const columns = bracketOf(tournament);
  if (!columns[0] || columns[0].round > tournament.round) return null;
  const sides = sidesAtTable(tournament);
  const most = Math.max(...columns.map(({ slots }) => slots.length));
  const height = most * (sides * ROW + BETWEEN_SLOTS);
  const size = { width: columns.length * (WIDTH + GAP) - GAP, height: TOP + height };
  const current = columns.findIndex(({ round }) => round === tournament.round);
  const measures = { width: WIDTH, gap: GAP, row: ROW, top: TOP, empty: sides * ROW, height };
  const style = Object.fromEntries(
    Object.entries(measures).map(([name, pixels]) => [`--bracket-${name}`, `${pixels}px`]),
  );
  return (
    <Section title="Bracket">
      <Scroller label="The rounds, side by side" left={current * (WIDTH + GAP) - GAP}>
        <div class="bracket" style={style}>
          <svg {...size} aria-hidden="true">
            <path d={linesOf(columns, height, sides > 2)} />
          </svg>
          {columns.map(({ round, slots }) => (
            <div key={round} class="bracket-round">
              <h3>{roundName(tournament, round)}</h3>
              <ol>
                {slots.map((slot) => (
                  <li key={slot.board}>
                    <SlotBox slot={slot} tournament={tournament} />
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </div>
      </Scroller>
      {columns[0].round > 1 && <p class="help">The earlier rounds are under Games.</p>}
    </Section>
  );
}
