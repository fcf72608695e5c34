/** The turn in progress: the cards in play, the two pools, and the buttons that move it on. */

import { useState } from "preact/hooks";
import type { Move } from "wyrmhall-client/games/hero-realms";
import { capital, classes, Dialog, list, whose } from "../../table/kit";
import { Picture } from "./art";
import { Effect, Pip, Trigger, tint } from "./Card";
import {
  face,
  type GameView,
  isChampion,
  latestTurn,
  offered,
  pieces,
  player,
  press,
  question,
  useTable,
} from "./model";
import { StrikeButton } from "./Player";
import { Name, Tiles } from "./Tile";
import { actionsLeft, asking, describeMove } from "./words";

/** Whose turn to show. Of teammates who play at once, it is the near seat or the last to act. */
function actor(view: GameView, near: number): number {
  const { turn } = view.board;
  if (turn.includes(near)) return near;
  const actors = view.history.flatMap((event) => ("seat" in event ? event.seat : []));
  return actors.findLast((seat) => turn.includes(seat)) ?? turn[0] ?? near;
}

function fromDiscard(move: Move): move is Move & { card: string } {
  const sacrifice = move.do === "sacrifice" && move.zone === "discard";
  return sacrifice || move.do === "recover" || move.do === "bequeath";
}

function DiscardChoices({ moves }: { moves: (Move & { card: string })[] }) {
  const table = useTable();
  return (
    <div class="hr-zone">
      <h2>From your discard pile</h2>
      <ul class="hr-tiles">
        {moves.map((move) => {
          const printed = face(table, move.card);
          const ability = printed.primary ?? printed.expend;
          return (
            <li key={move.card} class={classes("hr-tile", tint(printed))}>
              <Name card={move.card} />
              <span class="hr-scene">
                <Picture card={move.card} face={printed} />
              </span>
              <span class="hr-ability">
                <span class="hr-clamp">
                  {printed.expend && <Trigger name="expend" face={printed} />}{" "}
                  {ability && <Effect ability={ability} />}
                </span>
              </span>
              <span class="hr-foot">
                <button
                  type="button"
                  class={classes("hr-aim", move.do === "sacrifice" && "hostile")}
                  aria-label={describeMove(move, table)}
                  {...press(table, move)}
                >
                  {capital(move.do)}
                </button>
              </span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function Stage({ near }: { near: number }) {
  const table = useTable();
  const choices = table.moves.filter(fromDiscard);
  const seat = actor(table, near);
  const zone = (owner: number, name: string, shown = pieces(table, owner)) => {
    const label = `${whose(table, owner)} ${name}`;
    return (
      <div key={owner} class="hr-zone">
        <h2>{label}</h2>
        <Tiles seat={owner} pieces={shown} label={label} />
      </div>
    );
  };
  const played = pieces(table, seat).filter((piece) => !isChampion(table, piece));
  const standing = pieces(table, near).length > 0;
  return (
    <section class="hr-stage" aria-label="In play">
      {choices.length > 0 ? (
        <DiscardChoices moves={choices} />
      ) : seat === near ? (
        zone(near, "cards in play")
      ) : (
        [standing && zone(near, "champions"), zone(seat, "turn", played)]
      )}
    </section>
  );
}

function EndTurn({ move }: { move: Move }) {
  const table = useTable();
  const [askedAt, setAskedAt] = useState<number>();
  const left = actionsLeft(table);
  // Ask before ending a turn with actions left, unless all that is left is a second purchase.
  const bought = latestTurn(table, table.seat ?? 0).some((event) => event.kind === "buy");
  const wasteful = left.some((each) => each !== "buy" || !bought);
  const close = () => setAskedAt(undefined);
  return (
    <>
      <button
        type="button"
        class={classes("button small", left.length === 0 && "primary")}
        {...press(table, move)}
        onClick={() => (wasteful ? setAskedAt(table.decision) : table.play(move))}
      >
        End turn
      </button>
      {askedAt === table.decision && (
        <Dialog title="End your turn already?" onClose={close}>
          <div class="stack">
            <p>You can still {list(left)}. Gold and combat are lost when the turn ends.</p>
            <div class="row">
              <button type="button" class="button primary" onClick={close}>
                Keep playing
              </button>
              <button type="button" class="button" onClick={() => table.play(move)}>
                End it anyway
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}

function Pool({ seat, of }: { seat: number; of: "gold" | "combat" }) {
  const table = useTable();
  const amount = player(table, seat)[of];
  const lent = table.board.turn
    .filter((other) => table.board.shared_pools && other !== seat)
    .reduce((sum, other) => sum + player(table, other)[of], 0);
  return (
    <span class="hr-pool">
      <Pip key={amount} of={of} amount={amount} />
      <span>
        <span class="hr-pool-name" aria-hidden="true">
          {capital(of)}
        </span>
        {lent > 0 && <small>+{lent} shared</small>}
      </span>
    </span>
  );
}

export function Bar({ near }: { near: number }) {
  const table = useTable();
  const seat = actor(table, near);
  const promises = player(table, seat).next_acquire?.map(({ text }) => text);
  const attacks = offered(table, { do: "attack" });
  const button = (move: Move, text = describeMove(move, table)) => (
    <button
      key={text}
      type="button"
      class={classes("button small", move.do !== "skip" && "primary")}
      {...press(table, move)}
    >
      {text}
    </button>
  );
  const asked = question(table);
  const note = seat === table.seat ? promises?.join(" ") : `${whose(table, seat)} pools`;
  return (
    <section
      class={classes("hr-bar", asked && "asked", table.moves.length > 0 && "yours")}
      aria-label="Pools and actions"
    >
      <Pool seat={seat} of="gold" />
      <Pool seat={seat} of="combat" />
      <p>{asked ? asking(table) : !table.finished && note}</p>
      <div class="hr-actions">
        {offered(table, { do: "play_all" }).map((move) => button(move, "Play all"))}
        {offered(table, { do: "use_all" }).map((move) => button(move, "Use all"))}
        {attacks.length === 1 && attacks.map((move) => <StrikeButton key="attack" move={move} />)}
        {["choose", "draw", "skip"]
          .flatMap((kind) => offered(table, { do: kind }))
          .map((move) => button(move))}
        {offered(table, { do: "end_turn" }).map((move) => (
          <EndTurn key="end" move={move} />
        ))}
      </div>
    </section>
  );
}
