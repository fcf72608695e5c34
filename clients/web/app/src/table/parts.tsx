/** The parts of the frame that a live table, a replay and an overlay share. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Public } from "wyrmhall-client";
import { Standing } from "../hall/Players";
import { termsOf } from "../hall/TableRow";
import { gameName } from "../session";
import { coverOf } from "../ui/covers";
import { Dialog } from "../ui/Dialog";
import { Icon, type IconName } from "../ui/Icon";
import { classes } from "../ui/words";
import type { GameTable, SeatInfo, TableProps, View } from "./contract";
import { type Line, outcome, turn } from "./narration";
import { SeatTag, seatColor } from "./SeatTag";

type Controls = Partial<Pick<TableProps, "play" | "busy" | "hint">>;

const refuse = async () => false;

export function Felt({ game, view, ...controls }: { game: GameTable; view: View } & Controls) {
  const felt = useRef<HTMLElement>(null);
  const hadFocus = felt.current?.contains(document.activeElement);
  // A piece that leaves the table would take the keyboard's place in the page with it.
  useLayoutEffect(() => {
    const focused = document.activeElement;
    const lost = focused === document.body || focused?.matches(":disabled");
    if (hadFocus && lost) felt.current?.focus({ preventScroll: true });
  });
  return (
    <section id="table" class="felt" ref={felt} tabIndex={-1} aria-label="The table">
      <game.Table {...view} play={refuse} busy={false} {...controls} />
    </section>
  );
}

interface HeadlineProps {
  game: GameTable;
  view: View;
  table: Public;
}

/** Whose turn it is and what is being asked, or how it ended. */
export function Headline({ game, view, table }: HeadlineProps) {
  const running = !table.result && !table.paused;
  return (
    <p id="status" class="headline" role="status">
      <b>{table.result ? outcome(table.result, view) : running ? turn(view) : "Paused"}</b>{" "}
      <span>{running && game.asking(view)}</span>
    </p>
  );
}

interface ToolProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

/** A button whose label gives way to its icon where room is short. */
export function Tool({ icon, label, disabled, onClick }: ToolProps) {
  return (
    <button
      type="button"
      class="button small tool"
      title={label}
      aria-disabled={!!disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
      <span>{label}</span>
    </button>
  );
}

export function ReferenceTool({ game, view, table }: HeadlineProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Tool icon="book" label="Reference" onClick={() => setOpen(true)} />
      {open && (
        <Dialog wide title={`${gameName(table.game)} at a glance`} onClose={() => setOpen(false)}>
          <div class="stack">
            <game.Reference view={view} />
            <a href={`/games/${table.game}`} target="_blank" rel="noopener">
              The full rules, in a new tab
            </a>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function Title({ table }: { table: Public }) {
  return (
    <div class="table-title">
      <img src={coverOf(table.game)} alt="" />
      <div class="grow">
        <h1>{gameName(table.game)}</h1>
        <p class="help">{termsOf({ ...table, clock: table.clocks }).join(" · ")}</p>
      </div>
    </div>
  );
}

interface PlayersProps {
  view: View;
  table: Public;
  extra?(seat: SeatInfo): ComponentChildren;
}

export function Players({ view, table, extra }: PlayersProps) {
  return (
    <ul class="players" aria-label="Players">
      {view.seats.map((seat) => {
        const sitter = table.seats[seat.index];
        return (
          <li key={seat.index} class={classes(seat.toMove && "to-move")}>
            <SeatTag seat={seat} />
            {seat.team !== undefined && <span class="badge">Team {seat.team + 1}</span>}
            {sitter?.user && !seat.you && <Standing user={sitter} />}
            {seat.connected && (
              <span class="here" role="img" aria-label="Connected" title="Connected" />
            )}
            {extra?.(seat)}
          </li>
        );
      })}
    </ul>
  );
}

/** A list that scrolls from its end, so that it keeps to the newest line. */
export function Feed({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="feed" role="log" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

export function Lines({ lines }: { lines: Line[] }) {
  return lines.map(({ id, text, seat }) => (
    <p key={id} class="line" style={seat === undefined ? {} : { borderColor: seatColor(seat) }}>
      {text}
    </p>
  ));
}

export function Log({ lines }: { lines: Line[] }) {
  return (
    <div class="panel log">
      <h2>What happened</h2>
      <Feed label="What happened">
        <Lines lines={lines} />
      </Feed>
    </div>
  );
}
