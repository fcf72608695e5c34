/** The dialogs in which cards are read and moves are made. */

import type { Move } from "wyrmhall-client/games/hero-realms";
import { Dialog, list, who } from "../../table/kit";
import { Card, idleness, Pip } from "./Card";
import { CardButton, CardList } from "./CardButton";
import { MoveButton } from "./MoveButton";
import {
  face,
  type GameView,
  partner,
  pieces,
  player,
  type Sheet,
  type Spot,
  shortName,
  useTable,
} from "./model";
import { headOf, movesAt, offered, spotOf, strikes } from "./offers";
import { PlayerSheet } from "./PlayerSheet";
import { actionsLeft, describeAttack, describePrice, sharing, sideName } from "./words";

interface Closable {
  onClose(): void;
}

/** What to know about a card where it lies. */
function remarks(view: GameView, spot: Spot, moves: Move[]): string {
  const { card, zone, piece } = spot;
  const { cost, defense, guard, faction } = face(view, card);
  const short = zone === "market" && !moves.length && offered(view, { do: "end_turn" }).length > 0;
  const lines = [
    short &&
      view.seat !== null &&
      cost > player(view, view.seat).gold &&
      `It costs ${cost} gold, and you have ${player(view, view.seat).gold}.`,
    defense && `It stays in play until ${defense} combat stuns it.`,
    guard && "As a guard, it must fall first.",
    idleness("expend", piece) && "It has been expended this turn.",
    idleness("ally", piece) === "used" && "Its ally ability has been used this turn.",
    idleness("ally", piece) === "locked" &&
      `Its ally ability needs another ${faction} card in play.`,
  ];
  return lines.filter(Boolean).join(" ");
}

function CardSheet({ spot, onClose }: Closable & { spot: Spot }) {
  const table = useTable();
  const printed = face(table, spot.card);
  const piece =
    spot.piece && pieces(table, spot.seat ?? 0).find(({ key }) => key === spot.piece?.key);
  const moves = movesAt(table, spot);
  const remark = remarks(table, { ...spot, piece }, moves);
  return (
    <Dialog title={printed.name} onClose={onClose}>
      <div class="hr-sheet hr-card-sheet">
        <Card card={spot.card} face={printed} piece={piece} />
        <div class="hr-sheet">
          {remark && <p class="help">{remark}</p>}
          {moves.map((move, index) => (
            <MoveButton key={JSON.stringify(move)} move={move} autofocus={index === 0} />
          ))}
        </div>
      </div>
    </Dialog>
  );
}

function Target({ seat, moves }: { seat: number; moves: Move[] }) {
  const table = useTable();
  const { health, guarded } = player(table, seat);
  return (
    <section class="hr-sheet" aria-label={sideName(table, seat)}>
      <h3>
        <Pip of="health" amount={health} /> {sideName(table, seat)}{" "}
        {guarded && <span class="badge">Guarded</span>}
      </h3>
      <div class="hr-answers">
        {moves
          .filter((move) => move.do === "attack")
          .map((move, index) => (
            <MoveButton key={move.amount} move={move} minor={index > 0}>
              {describeAttack(move, table)}
            </MoveButton>
          ))}
      </div>
      {moves.map((move) => {
        const spot = spotOf(table, move);
        return (
          spot && (
            <div key={JSON.stringify(move)} class="hr-stun">
              <CardButton spot={spot} />
              <MoveButton move={move} minor={!guarded}>
                Stun {shortName(table, spot.card)}
                {describePrice(move, table)}
              </MoveButton>
            </div>
          )
        );
      })}
    </section>
  );
}

function AttackSheet({ onClose }: Closable) {
  const table = useTable();
  const moves = strikes(table);
  const head = (move: Move) => headOf(table, "target" in move ? move.target : 0);
  const seats = [...new Set(moves.map(head))].sort();
  return (
    <Dialog title={`Spend your ${player(table, table.seat ?? 0).combat} combat`} onClose={onClose}>
      <div class="stack">
        {seats.map((seat) => (
          <Target key={seat} seat={seat} moves={moves.filter((move) => head(move) === seat)} />
        ))}
        {table.board.shared_health && <p class="help">{sharing(table)}</p>}
      </div>
    </Dialog>
  );
}

function EndSheet({ onClose }: Closable) {
  const table = useTable();
  const [end] = offered(table, { do: "end_turn" });
  const lender = table.board.shared_pools ? partner(table, table.seat ?? 0) : undefined;
  const left = actionsLeft(table);
  return (
    <Dialog title="End your turn already?" onClose={onClose}>
      <div class="stack">
        <p>
          {left.length > 0 && `You can still ${list(left)}. `}
          {lender !== undefined && player(table, lender).status === "acting"
            ? `${who(table, lender)} can then use your gold to buy, and your combat only to stun.`
            : "Gold and combat are lost when the turn ends."}
        </p>
        <div class="row">
          <button type="button" class="button primary" onClick={onClose}>
            Keep playing
          </button>
          <button type="button" class="button" onClick={() => end && table.commit(end)}>
            End it anyway
          </button>
        </div>
      </div>
    </Dialog>
  );
}

function SacrificedSheet({ onClose }: Closable) {
  const { sacrificed } = useTable().board;
  return (
    <Dialog title="The sacrifice pile" onClose={onClose}>
      {sacrificed.length === 0 && <p>No card has been sacrificed.</p>}
      <CardList cards={sacrificed.toReversed()} label="Sacrificed cards" />
    </Dialog>
  );
}

export function OpenSheet({ sheet, onClose }: Closable & { sheet: Sheet }) {
  switch (sheet.show) {
    case "card":
      return <CardSheet spot={sheet.spot} onClose={onClose} />;
    case "player":
      return <PlayerSheet seat={sheet.seat} onClose={onClose} />;
    case "attack":
      return <AttackSheet onClose={onClose} />;
    case "end":
      return <EndSheet onClose={onClose} />;
    case "sacrificed":
      return <SacrificedSheet onClose={onClose} />;
  }
}
