/** The seats around the pile. */

import type { Laid } from "wyrmhall-client/games/reign-of-dragoness";
import { capital, classes, plural, type SeatInfo, SeatTag, seatColor, who } from "../../table/kit";
import { Card, Chip } from "./Card";
import { type GameView, info, lastWinningPlay, type Pattern, player, REVIVE } from "./model";
import { form } from "./words";

/** Places on the rim, from -1 to 1 each way, by seat count: clockwise from the near edge. */
const RIM: Record<number, string> = {
  2: "0,1 0,-1",
  3: "0,1 -1,-.6 1,-.6",
  4: "0,1 -1,0 0,-1 1,0",
  5: "0,1 -1,.2 -.5,-1 .5,-1 1,.2",
  6: "0,1 -1,.5 -1,-.5 0,-1 1,-.5 1,.5",
  7: "0,1 -1,.65 -1,-.2 -.45,-1 .45,-1 1,-.2 1,.65",
  8: "0,1 -.9,.9 -1,0 -.9,-.9 0,-1 .9,-.9 1,0 .9,.9",
};

function place(view: GameView, seat: number) {
  const size = view.seats.length;
  const order = (seat - (view.seat ?? 0) + size) % size;
  const [x = "0", y = "0"] = RIM[size]?.split(" ")[order]?.split(",") ?? [];
  return { "--x": x, "--y": y };
}

export function Chips({ view, laid }: { view: GameView; laid: Pattern }) {
  return (
    <span class="rod-chips">
      {laid.cards.map((card, index) => (
        <Chip key={index} card={info(view, card)} as={laid.numbers[index]} />
      ))}
    </span>
  );
}

function Seat({ view, seat }: { view: GameView; seat: SeatInfo }) {
  const { hand, points, passed } = player(view, seat.index);
  const open = seat.index === view.seat ? undefined : view.hands[seat.index]?.hand;
  const laid = view.board.pile.findLast((each) => each.seat === seat.index);
  return (
    <li
      class={classes("rod-seat", seat.toMove && "acting", passed && "passed")}
      style={{ ...place(view, seat.index), "--seat": seatColor(seat.index) }}
    >
      <SeatTag seat={{ ...seat, time: undefined }} />
      <span class="rod-holding">
        {view.board.phase === "over" ? (
          plural(points, "point")
        ) : (
          <span class={classes(hand <= 3 && "rod-few")}>{plural(hand, "card")}</span>
        )}
        {passed ? <b class="rod-passed">Passed</b> : laid && <Chips view={view} laid={laid} />}
      </span>
      {open ? (
        <span class="rod-chips open">
          {open.map((card, index) => (
            <Chip key={index} card={info(view, card)} />
          ))}
        </span>
      ) : (
        <span class="rod-fan" aria-hidden="true">
          {Array.from({ length: hand }, (_, index) => (
            <i key={index} />
          ))}
        </span>
      )}
    </li>
  );
}

function Layer({ view, laid, under }: { view: GameView; laid: Laid; under?: boolean }) {
  const fresh = !under && view.events.some((event) => event.kind === "played");
  return (
    <div
      class={classes("rod-layer", under && "under", fresh && "fresh")}
      style={place(view, laid.seat)}
      aria-hidden={under}
    >
      {laid.revived && <Card id={REVIVE} card={info(view, REVIVE)} />}
      {laid.cards.map((card, index) => (
        <Card key={index} id={card} card={info(view, card)} as={laid.numbers[index]} />
      ))}
    </div>
  );
}

function caption(view: GameView): [string, string] {
  const { pile, opening, turn, history } = view.board;
  const top = pile.at(-1);
  const round = history.at(-1);
  const out = round ? `${who(view, round.winner)} went out in round ${history.length}` : "";
  if (turn === undefined || view.finished) return ["The game is over", out];
  if (top) {
    const verb = top.revived ? "revived" : "played";
    return [`${capital(form(top))} to beat`, `${who(view, top.seat)} ${verb} it`];
  }
  if (opening) return [`${info(view, opening).name} opens`, out || "It is the lowest dragon dealt"];
  return ["A new pile", `${who(view, turn)} won the last one`];
}

function Pile({ view }: { view: GameView }) {
  const { pile, opening } = view.board;
  const won = opening ? undefined : lastWinningPlay(view);
  const shown = won ? [won] : pile.slice(-2);
  const [title, detail] = caption(view);
  return (
    <section class="rod-pile" aria-label="The pile">
      <div class={classes("rod-layers", !pile.length && "cleared")}>
        {shown.map((laid, index) => (
          <Layer key={laid.cards.join()} view={view} laid={laid} under={index < shown.length - 1} />
        ))}
        {opening && (
          <div class="rod-layer">
            <Card id={opening} card={info(view, opening)} />
          </div>
        )}
      </div>
      <p>
        <b>{title}</b> {detail}
      </p>
    </section>
  );
}

export function Arena({ view }: { view: GameView }) {
  const near = view.seat ?? 0;
  const clockwise = [...view.seats.slice(near + 1), ...view.seats.slice(0, near + 1)];
  return (
    <div class="rod-arena">
      <ol class="rod-seats" aria-label="Seats, in the order of play">
        {clockwise.map((seat) => (
          <Seat key={seat.index} view={view} seat={seat} />
        ))}
      </ol>
      <Pile view={view} />
    </div>
  );
}
