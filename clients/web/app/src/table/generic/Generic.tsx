/** A plain table for a game that has none of its own, drawn from its views and moves alone. */

import { useState } from "preact/hooks";
import type { AnyGame } from "wyrmhall-client";
import { classes } from "../../ui/classes";
import { Input } from "../../ui/forms";
import { capital, spaced } from "../../ui/words";
import type { GameTable, SeatInfo, TableProps, View } from "../contract";
import { SeatTag } from "../SeatTag";
import { who } from "../seats";
import "./generic.css";

type Fields = Record<string, unknown>;

const MOVES_SHOWN = 60;
const OPEN_UP_TO = 24;

const isMap = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(" ") || "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!isMap(value)) return spaced(String(value));
  const phrase = ([key, each]: [string, unknown]) => {
    if (typeof each === "boolean") return `${each ? "" : "no "}${spaced(key)}`;
    const isVerb = ["kind", "type", "do", "action"].includes(key);
    return isVerb ? inWords(each) : `${spaced(key)} ${inWords(each)}`;
  };
  return Object.entries(value).map(phrase).join(", ");
}

function describeMove(move: Fields): string {
  return capital(inWords(move)) || "Continue";
}

function Value({ value }: { value: unknown }) {
  if (typeof value !== "object" || value === null) return <b>{inWords(value)}</b>;
  const size = Object.keys(value).length;
  if (size === 0) return <span class="muted">none</span>;
  const body = Array.isArray(value) ? (
    <ul class="generic-list">
      {value.map((each, index) => (
        <li key={index}>{inWords(each)}</li>
      ))}
    </ul>
  ) : (
    <dl class="generic-map">
      {Object.entries(value).map(([key, each]) => (
        <div key={key}>
          <dt>{capital(spaced(key))}</dt>
          <dd>
            <Value value={each} />
          </dd>
        </div>
      ))}
    </dl>
  );
  if (size <= OPEN_UP_TO) return body;
  return (
    <details>
      <summary>{size} entries</summary>
      {body}
    </details>
  );
}

function Moves({ moves, hint, play }: TableProps<AnyGame>) {
  const [search, setSearch] = useState("");
  const many = moves.length > MOVES_SHOWN;
  const words = many ? search.toLowerCase().split(" ") : [];
  const found = moves.filter((move) => words.every((w) => inWords(move).toLowerCase().includes(w)));
  return (
    <section class="dock stack" aria-label="Your moves">
      <h2 class="sr-only">Your moves</h2>
      {many && (
        <Input
          label="Find a move"
          help={`${found.length} of ${moves.length} match, and the first ${MOVES_SHOWN} are shown.`}
          value={search}
          onInput={setSearch}
        />
      )}
      <div class="row">
        {found.slice(0, MOVES_SHOWN).map((move) => (
          <button
            type="button"
            key={JSON.stringify(move)}
            class={classes("button small", move === hint && "hinted")}
            onClick={() => play(move)}
          >
            {describeMove(move)}
          </button>
        ))}
      </div>
    </section>
  );
}

/** A map of maps with exactly one entry for each seat is taken to describe the seats. */
function isBySeat(value: unknown, { seats }: View<AnyGame>): value is Record<number, Fields> {
  const fits = isMap(value) && Object.keys(value).length === seats.length;
  return fits && seats.every(({ index }) => isMap(value[index]));
}

function SeatPanel({ seat, shown, hand }: { seat: SeatInfo; shown?: Fields; hand?: Fields }) {
  return (
    <section class="panel stack" aria-label={`Seat ${seat.index + 1}`}>
      <SeatTag seat={seat} />
      {hand && Object.keys(hand).length > 0 && (
        <div class="note stack">
          <h2>Hidden from the others</h2>
          <Value value={hand} />
        </div>
      )}
      {shown && <Value value={shown} />}
    </section>
  );
}

function Table(props: TableProps<AnyGame>) {
  const entries = Object.entries(props.board);
  const [key, bySeat] = entries.find(([, value]) => isBySeat(value, props)) ?? [];
  const common = entries.filter(([each]) => each !== key);
  const own = props.seats.filter(({ index }) => index === props.seat);
  const others = props.seats.filter(({ index }) => index !== props.seat);
  const panel = (seat: SeatInfo) => (
    <SeatPanel
      key={seat.index}
      seat={seat}
      shown={isBySeat(bySeat, props) ? bySeat[seat.index] : undefined}
      hand={props.hands[seat.index]}
    />
  );
  // The viewer's hand comes first and the moves are docked, so that a phone shows both.
  return (
    <div class="generic">
      <div class="generic-panels">
        {own.map(panel)}
        {common.length > 0 && (
          <section class="panel stack generic-wide" aria-label="Board">
            <h2>Board</h2>
            <Value value={Object.fromEntries(common)} />
          </section>
        )}
        {others.map(panel)}
      </div>
      {props.moves.length > 0 && <Moves {...props} />}
    </div>
  );
}

const HOW =
  "This game has no table of its own, so its board is listed as the server describes it. " +
  "Every legal move is a button, and the first is the most passive.";

export default {
  Table,
  asking: (view) => (view.moves.length ? "Choose a move" : undefined),
  describeEvent({ kind, seat, ...rest }, view) {
    const subject =
      typeof seat === "number" ? `${who(view, seat)}: ${spaced(kind)}` : capital(spaced(kind));
    return Object.keys(rest).length ? `${subject} (${inWords(rest)}).` : `${subject}.`;
  },
  describeMove,
  lesson: () => ({ id: "moves", title: "A plain table", text: HOW }),
  Reference: () => <p>{HOW}</p>,
} satisfies GameTable<AnyGame>;
