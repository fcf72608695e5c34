/** One space of the board, with a preview of the chosen cards. */

import { useState } from "preact/hooks";
import type { Board, Move, Shapes } from "wyrmhall-client/games/dragonheart";
import { capital, classes, Dialog, list, plural, type TableProps } from "../../table/kit";
import { Art } from "./art";
import { Card, cardName, Faces } from "./Card";
import { placed } from "./layout";
import {
  type Cards,
  caption,
  captureOf,
  countAt,
  type Picture,
  type Place,
  SPACES,
} from "./pieces";
import { describeMove } from "./words";

function Slot({ picture }: { picture: Picture }) {
  return (
    <span class="dh-slot">
      <Art of={picture} />
    </span>
  );
}

interface PileProps {
  board: Board;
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
      if (index >= values.length) return <Slot key={index} picture={picture} />;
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
      {space.count > 0 && (
        <span class="dh-count" aria-hidden="true">
          ×{space.count}
        </span>
      )}
    </>
  );
}

function contents(board: Board, place: Place): string {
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

function BelowShip({ cards }: { cards: Cards }) {
  const points = cards.reduce((sum, [, value]) => sum + value, 0);
  return (
    <>
      <span class="dh-label" aria-hidden="true">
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

function Explanation({ board, place, onClose }: { board: Board; place: Place; onClose(): void }) {
  if (place === "below_ship") {
    return (
      <Dialog title="Below the ship" onClose={onClose}>
        <div class="stack">
          <p>
            Knights and huntresses come here when their slots are full. The third ship takes them.
          </p>
          <Faces cards={board.below_ship} />
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={capital(SPACES[place].one)} onClose={onClose}>
      <div class="dh-explained">
        <Card picture={place} />
        <p>
          {SPACES[place].effect} <span class="muted">{contents(board, place)}.</span>
        </p>
      </div>
    </Dialog>
  );
}

interface Props {
  view: TableProps<Shapes>;
  place: Place;
  offers: Move[];
}

export function Space({ view, place, offers }: Props) {
  const { board, hint } = view;
  const [explaining, explain] = useState(false);
  const laid = offers[0]?.play === place ? offers[0] : undefined;
  const taking = offers.find((move) => captureOf(board, move)?.place === place);
  const verb = taking ? `Take ${captureOf(board, taking)?.count}` : "Play here";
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
      <button
        type="button"
        class="dh-contents"
        // Once cards are chosen, a press on the board can only play them.
        disabled={offers.length > 0 || view.mode === "overlay"}
        onClick={() => explain(true)}
      >
        <span class="sr-only">{contents(board, place)}</span>
        {place === "below_ship" ? (
          <BelowShip cards={board.below_ship} />
        ) : (
          <>
            <span class={SPACES[place].slots ? "dh-slots" : "dh-stack"}>
              <Pile board={board} picture={place} adding={laid?.values ?? []} landing={landing} />
            </span>
            <span class="dh-label" aria-hidden="true">
              {caption(place)}{" "}
              {SPACES[place].slots && (
                <small>
                  {countAt(board, place)}/{SPACES[place].slots}
                </small>
              )}
            </span>
          </>
        )}
      </button>
      {move && (
        <button
          type="button"
          class="dh-press"
          aria-label={`${verb}: ${describeMove(move, view)}`}
          onClick={() => view.play(move)}
        >
          <span class="dh-verb">{verb}</span>
        </button>
      )}
      {explaining && <Explanation board={board} place={place} onClose={() => explain(false)} />}
    </div>
  );
}
