import { Dialog } from "../../table/kit";
import { Pip } from "./Card";
import { CardButton, CardList } from "./CardButton";
import { MoveButton } from "./MoveButton";
import { handOf, pieces, player, type Spot, useTable } from "./model";
import { offered } from "./offers";
import { Badges, Pools } from "./Player";
import { recap } from "./story";
import { cardList, sharing } from "./words";

interface PileProps extends Omit<Spot, "card"> {
  name: string;
  size: number;
  /** Absent where they are hidden. */
  cards?: string[];
  note?: string;
}

function Pile({ name, size, cards, note, ...where }: PileProps) {
  return (
    <section class="hr-sheet">
      <h3>
        {name}: {size}
      </h3>
      {note && <p class="help">{note}</p>}
      {cards && size > 0 && <CardList cards={cards} label={name} {...where} />}
    </section>
  );
}

/** All that the viewer may know of a player, and the attacks on them. */
export function PlayerSheet({ seat, onClose }: { seat: number; onClose(): void }) {
  const table = useTable();
  const { health, hand, deck, deck_top, discard } = player(table, seat);
  const inPlay = pieces(table, seat);
  const inDeck = table.hands[seat]?.deck;
  const order = [
    inDeck && deck > 1 && "The order is secret.",
    deck_top && `On top: ${cardList(table, deck_top.toReversed())}.`,
  ];
  const story = [recap(table, seat), sharing(table)].filter(Boolean).join(" ");
  return (
    <Dialog wide title={table.seats[seat]?.name ?? ""} onClose={onClose}>
      <div class="stack">
        <div class="row">
          <Pip of="health" amount={health} />
          {table.board.turn.includes(seat) && <Pools seat={seat} />}
          <Badges seat={seat} />
        </div>
        {story && <p class="help">{story}</p>}
        <div class="hr-answers">
          {offered(table, { target: seat })
            .filter((move) => !("piece" in move))
            .map((move) => (
              <MoveButton key={JSON.stringify(move)} move={move} />
            ))}
        </div>
        <section class="hr-sheet">
          <h3>In play: {inPlay.length}</h3>
          <ul class="hr-cards" aria-label="In play">
            {inPlay.map((piece) => (
              <li key={piece.key}>
                <CardButton spot={{ card: piece.card, zone: "play", seat, piece }} />
              </li>
            ))}
          </ul>
        </section>
        <Pile name="Hand" size={hand} cards={handOf(table, seat)} zone="hand" seat={seat} />
        <Pile name="Deck" size={deck} cards={inDeck} note={order.filter(Boolean).join(" ")} />
        <Pile
          name="Discard pile"
          size={discard.length}
          cards={discard.toReversed()}
          zone="discard"
          seat={seat}
        />
      </div>
    </Dialog>
  );
}
