/** The nine spaces and their arrows, with a preview of the chosen cards. */

import type { Move, Board as Shown } from "wyrmhall-client/games/dragonheart";
import { capital, classes, list, plural } from "../../table/kit";
import { Art } from "./art";
import { Card, cardName } from "./Card";
import { arrow, type Layout, NARROW, placed, WIDE } from "./layout";
import {
  caption,
  captureOf,
  countAt,
  PICTURES,
  type Picture,
  type Place,
  SPACES,
  slotsLeft,
  type View,
} from "./pieces";
import { describeMove } from "./words";

interface Props {
  view: View;
  /** The moves that the chosen cards make: none, one, or one for each stack they could take. */
  offers: Move[];
  hint?: Move;
  play(move: Move): void;
}

const ORDINALS = ["1st", "2nd", "3rd", "4th"];

function Arrows({ layout, board, offers }: { layout: Layout; board: Shown; offers: Move[] }) {
  const head = layout === WIDE ? 15 : 10;
  const draw = (from: Picture, to: Place, dotted = false) => {
    const { transform, length } = arrow(layout, from, to);
    const lit = offers.some(
      (move) =>
        move.play === from &&
        (dotted ? !slotsLeft(board, move) : captureOf(board, move)?.place === to),
    );
    return (
      <g key={from + to} class={classes(dotted && "dh-dotted", lit && "dh-lit")} {...{ transform }}>
        <line x1={3} x2={length - head} />
        <path d={`M${length - 2} 0l${-head} ${head * 0.65}v${head * -1.3}z`} />
      </g>
    );
  };
  return (
    <svg
      class={`dh-arrows dh-${layout.name}`}
      viewBox={`0 0 ${layout.size.join(" ")}`}
      aria-hidden="true"
    >
      {PICTURES.flatMap((from) => [
        ...SPACES[from].takes.filter((to) => to !== from).map((to) => draw(from, to)),
        SPACES[from].boards && draw(from, "below_ship", true),
      ])}
    </svg>
  );
}

function Slot({ picture, ordinal }: { picture: Picture; ordinal?: string }) {
  return (
    <span class="dh-slot">
      <Art of={picture} />
      {ordinal && <i>{ordinal}</i>}
    </span>
  );
}

interface PileProps {
  board: Shown;
  picture: Picture;
  /** The values of the chosen cards, if they would go here. */
  adding: number[];
  /** How many of the cards have just been played. */
  landing: number;
}

function Pile({ board, picture, adding, landing }: PileProps) {
  const space = board.spaces[picture];
  if ("cards" in space) {
    const values = [...space.cards, ...adding];
    return Array.from({ length: SPACES[picture].slots ?? 0 }, (_, index) => {
      if (index >= values.length)
        return <Slot key={index} picture={picture} ordinal={ORDINALS[index]} />;
      const fresh = index >= space.cards.length - landing && "dh-landing";
      const state = index >= space.cards.length ? "dh-preview" : fresh;
      return <Card key={index} picture={picture} value={values[index]} class={classes(state)} />;
    });
  }
  const depth = space.count > 2 ? "dh-deep" : space.count > 1 && "dh-double";
  return (
    <>
      {space.count > landing ? <Card picture={picture} /> : <Slot picture={picture} />}
      {space.count > 0 && (
        <Card
          key={space.count}
          picture={picture}
          value={space.top}
          class={classes(depth, landing > 0 && "dh-landing")}
        />
      )}
      {adding.length > 0 && <Card picture={picture} value={adding.at(-1)} class="dh-preview" />}
      {space.count > 0 && <span class="dh-count">×{space.count}</span>}
    </>
  );
}

function contents(board: Shown, place: Place): string {
  if (place === "below_ship") {
    const cards = board.below_ship.map((card) => cardName(...card).toLowerCase());
    return `Below the ship: ${list(cards) || "empty"}`;
  }
  const space = board.spaces[place];
  const { many, slots } = SPACES[place];
  if ("cards" in space) {
    const values = space.cards.length ? `, worth ${list(space.cards)}` : "";
    return `${capital(many)}: ${space.cards.length} of ${slots} slots filled${values}`;
  }
  const stack = space.count ? `${plural(space.count, "card")}, ${space.top} on top` : "empty";
  return `${capital(many)}: ${stack}`;
}

function BelowShip({ cards }: { cards: Shown["below_ship"] }) {
  const points = cards.reduce((sum, [, value]) => sum + value, 0);
  return (
    <>
      <span class="dh-label">
        Below the ship {points > 0 && <small>{plural(points, "point")}</small>}
      </span>
      <span class="dh-crew">
        {cards.map(([picture, value], index) => (
          <span key={index}>
            <Card picture={picture} value={value} />
          </span>
        ))}
      </span>
    </>
  );
}

function Space({ place, view, offers, hint, play }: Props & { place: Place }) {
  const { board } = view;
  const laid = offers[0]?.play === place ? offers[0] : undefined;
  const taking = offers.find((move) => captureOf(board, move)?.place === place);
  const prize = taking && captureOf(board, taking)?.count;
  const move = taking ?? (offers.length === 1 ? laid : undefined);
  const played = view.events.find((event) => event.kind === "played");
  const landing = played?.picture === place && countAt(board, place) ? played.values.length : 0;
  const hinted = hint && [hint.play, hint.take].some((each) => each === place);
  return (
    <div
      class={classes("dh-space", `dh-at-${place}`, move && "dh-target", hinted && "hinted")}
      style={placed(place)}
      data-anchor={place}
    >
      <div class="dh-contents" role="img" aria-label={contents(board, place)}>
        {place === "below_ship" ? (
          <BelowShip cards={board.below_ship} />
        ) : (
          <>
            <span class={SPACES[place].slots ? "dh-slots" : "dh-stack"}>
              <Pile board={board} picture={place} adding={laid?.values ?? []} landing={landing} />
            </span>
            <span class="dh-label">
              {caption(place)}
              {place === "dwarf" && <small> · 4th takes all</small>}
            </span>
          </>
        )}
      </div>
      {move && (
        <button
          type="button"
          class="dh-press"
          aria-label={`${taking ? `Take ${prize}` : "Play here"}: ${describeMove(move, view)}`}
          onClick={() => play(move)}
        >
          <span class="dh-verb">{taking ? `Take ${prize}` : "Play here"}</span>
        </button>
      )}
    </div>
  );
}

function Voyages({ sailed }: { sailed: number }) {
  return (
    <div
      class="dh-voyages"
      style={placed("voyages")}
      data-anchor="voyages"
      role="img"
      aria-label={`${plural(sailed, "voyage")} sailed; the third ends the game`}
    >
      <span class="dh-label">Voyages</span>
      {Array.from({ length: Math.max(3, sailed) }, (_, index) => (
        <span key={index} class="dh-voyage">
          {index < sailed ? <Art of="ship" /> : index + 1}
        </span>
      ))}
    </div>
  );
}

export function Board(props: Props) {
  const { board } = props.view;
  return (
    <section class="dh-board" aria-label="The board">
      <svg class="dh-land" viewBox="0 0 920 400" preserveAspectRatio="none" aria-hidden="true">
        <path d="M0 170l90-70 70 50 110-100 120 110 80-60 110 70L720 40l110 100 90-50v310H0z" />
        <path class="dh-hills" d="M0 230q150-70 330-20t330-20 260 10v200H0z" />
        <path class="dh-sea" d="M0 330q130-30 300-14t330 84H0z" />
      </svg>
      <Arrows layout={WIDE} board={board} offers={props.offers} />
      <Arrows layout={NARROW} board={board} offers={props.offers} />
      {[...PICTURES, "below_ship" as const].map((place) => (
        <Space key={place} place={place} {...props} />
      ))}
      <div class="dh-figure" style={placed("figure")} data-anchor="figure">
        {board.dragon === undefined && (
          <>
            <Art of="great_dragon" />
            <span class="dh-label">Great Dragon</span>
          </>
        )}
      </div>
      <Voyages sailed={board.voyages} />
    </section>
  );
}
