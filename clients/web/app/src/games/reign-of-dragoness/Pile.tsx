import type { Laid } from "wyrmhall-client/games/reign-of-dragoness";
import { capital, classes, who } from "../../table/kit";
import { Card, Cards } from "./Card";
import { type GameView, info, lastWinningPlay } from "./model";
import { place } from "./rim";
import { form } from "./words";

function Layer({ view, laid, under }: { view: GameView; laid: Laid; under?: boolean }) {
  const fresh = !under && view.events.some((event) => event.kind === "played");
  return (
    <div
      class={classes("rod-layer", under && "under", fresh && "fresh")}
      style={place(view, laid.seat)}
      aria-hidden={under}
    >
      <Cards view={view} laid={laid} />
    </div>
  );
}

function caption(view: GameView): [title: string, detail: string] {
  const { pile, opening, turn, round } = view.board;
  const top = pile.at(-1);
  if (turn === undefined) return ["The game is over", top ? `${who(view, top.seat)} went out` : ""];
  if (view.finished) return ["The game is over", `It stopped in round ${round}`];
  if (top) {
    const verb = top.revived ? "revived" : "played";
    return [`${capital(form(top))} to beat`, `${who(view, top.seat)} ${verb} it`];
  }
  if (opening) return [`${info(view, opening).name} opens`, "It is the lowest dragon dealt"];
  return ["A new pile", `${who(view, turn)} won the last one`];
}

export function Pile({ view }: { view: GameView }) {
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
        <b>{title}</b> <span>{detail}</span>
      </p>
    </section>
  );
}
