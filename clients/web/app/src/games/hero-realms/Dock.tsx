/** What stays in view: the open question, the near seat's banner, pools and hand, and the buttons. */

import { classes, who, whose } from "../../table/kit";
import { Actions } from "./Actions";
import { CardBack, Pip } from "./Card";
import { CardList } from "./CardButton";
import { type GameView, handOf, partner, player, question, useTable } from "./model";
import { Player } from "./Player";
import { QuestionPanel } from "./QuestionPanel";

function Pool({ seat, of }: { seat: number; of: "gold" | "combat" }) {
  const amount = player(useTable(), seat)[of];
  return (
    <span class="hr-pool">
      <Pip key={amount} of={of} amount={amount} />
      <span aria-hidden="true">{of}</span>
    </span>
  );
}

/** What will change the viewer's next purchase or stun. */
function notes(view: GameView, seat: number): string {
  const promises = player(view, seat).next_acquire?.map(({ text }) => text) ?? [];
  const lender = view.board.shared_pools ? partner(view, seat) : undefined;
  if (lender === undefined) return promises.join(" ");
  const { gold, combat } = player(view, lender);
  const loans = [gold && `${gold} gold to buy`, combat && `${combat} combat to stun`].filter(
    Boolean,
  );
  const offer = loans.length ? `${who(view, lender)} can add ${loans.join(", or ")}.` : "";
  return [...promises, offer].join(" ").trim();
}

function Hand({ seat }: { seat: number }) {
  const table = useTable();
  const hand = handOf(table, seat);
  const size = player(table, seat).hand;
  const label = `${whose(table, seat)} hand`;
  return (
    <section class="hr-hand" aria-label={label}>
      {size === 0 && <p class="hr-gap">No cards in hand</p>}
      {size > 0 && hand && <CardList cards={hand} zone="hand" seat={seat} label="Cards" />}
      {size > 0 && !hand && (
        <div class="hr-backs" role="img" aria-label={`${size} face down`}>
          {Array.from({ length: size }, (_, index) => (
            <CardBack key={index} />
          ))}
        </div>
      )}
    </section>
  );
}

export function Dock({ near }: { near: number }) {
  const table = useTable();
  const playing = table.seats[near]?.you && !table.finished;
  const asked = question(table);
  const note = table.moves.length > 0 && notes(table, near);
  return (
    <div class={classes("dock hr-dock", table.moves.length === 0 && "resting")}>
      {asked ? <QuestionPanel {...asked} /> : note && <p class="hr-note">{note}</p>}
      <Player seat={near} near />
      <section class="hr-own-pools" aria-label="Pools">
        <Pool seat={near} of="gold" />
        <Pool seat={near} of="combat" />
      </section>
      <Hand seat={near} />
      {playing && <Actions />}
    </div>
  );
}
