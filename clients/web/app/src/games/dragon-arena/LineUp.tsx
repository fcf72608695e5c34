/** Five against five, and the secret pick. */

import { useState } from "preact/hooks";
import { DragonArt } from "../../dragons";
import { classes, Icon, list, SeatMark, who, whose } from "../../table/kit";
import { Backdrop } from "./Backdrop";
import { ArtifactFacts, DragonFacts } from "./Facts";
import { Element, Strengths, Wheel } from "./marks";
import { type Dragon, dragonOf, dragonsOf, type Props, progressOf, seatOrder } from "./model";
import { useNumberKeys } from "./useNumberKeys";
import { usePicks } from "./usePicks";

interface RowProps {
  view: Props;
  seat: number;
  picks: readonly number[];
  /** The dragon of the other side that is being looked at. */
  rival?: Dragon;
  onPress(dragon: Dragon): void;
}

function matchUp(dragon: Dragon, rival?: Dragon) {
  if (dragon.beats === rival?.element) return <span class="da-match da-strong">Beats it</span>;
  return rival?.beats === dragon.element && <span class="da-match">Weaker</span>;
}

function Row({ view, seat, picks, rival, onPress }: RowProps) {
  const picking = view.seat === seat && view.moves.length > 0;
  const hinted = picking && view.hint?.action === "pick" ? view.hint.dragon : undefined;
  const progress = progressOf(view, seat);
  return (
    <section
      class={classes("da-row", picking && "da-picking")}
      aria-label={`${whose(view, seat)} dragons`}
    >
      <h2 class="da-master">
        <SeatMark seat={seat} />
        <bdi>{who(view, seat)}</bdi>
        {progress === "choosing" && <span class="da-choice">Picking…</span>}
        {progress === "sealed" && (
          <span class="da-choice da-sealed">
            <Icon name="lock" /> {view.seats[seat]?.you ? "Sealed" : "Has picked"}
          </span>
        )}
      </h2>
      <div class="da-cards">
        {dragonsOf(view, seat).map((dragon, index) => {
          const place = picks.indexOf(dragon.number);
          return (
            <button
              key={dragon.number}
              type="button"
              class={classes(
                `da-card da-of-${dragon.element}`,
                place >= 0 && "da-picked",
                hinted === dragon.number && "hinted",
              )}
              aria-pressed={picking ? place >= 0 : undefined}
              aria-keyshortcuts={picking ? String(index + 1) : undefined}
              onClick={() => onPress(dragon)}
            >
              <span class="da-portrait">
                <DragonArt
                  dragon={dragon}
                  pose={place >= 0 ? "happy" : "rest"}
                  flipped={seat !== seatOrder(view)[0]}
                />
              </span>
              <bdi>{dragon.name}</bdi>
              <Element of={dragon.element} />
              {place >= 0 && <span class="da-place-in-team">{place ? place + 1 : "Leads"}</span>}
              {matchUp(dragon, rival)}
              <span class="da-roomy">
                <Strengths dragon={dragon} health />
                {dragon.trait.text}
              </span>
            </button>
          );
        })}
      </div>
      <ArtifactFacts view={view} seat={seat} />
    </section>
  );
}

function Commit({ view, picks, send }: { view: Props; picks: number[]; send(): void }) {
  const missing = view.board.team_size - picks.length;
  const names = picks.map((number) => dragonOf(view, view.seat ?? 0, number)?.name ?? "");
  return (
    <div class="dock da-commit">
      <p aria-live="polite">{picks.length ? list(names) : "The first that you choose leads."}</p>
      {view.moves.length > 0 && (
        <button type="button" class="button primary" disabled={missing > 0} onClick={send}>
          {missing ? `Choose ${missing}${picks.length ? " more" : ""}` : "To battle"}
        </button>
      )}
    </div>
  );
}

export function LineUp({ view }: { view: Props }) {
  const { arena } = view.board;
  const [near, far] = seatOrder(view);
  const keys = useNumberKeys<HTMLDivElement>();
  const { picks, toggle, send } = usePicks(view, near);
  const [looked, look] = useState<{ seat: number; dragon: Dragon }>();

  function press(seat: number, dragon: Dragon) {
    look({ seat, dragon });
    if (seat === near && view.moves.length && !view.busy) toggle(dragon.number);
  }
  const row = (seat: number) => (
    <Row
      view={view}
      seat={seat}
      picks={seat === near ? picks : (view.hands[seat]?.picks ?? [])}
      rival={looked?.seat === seat ? undefined : looked?.dragon}
      onPress={(dragon) => press(seat, dragon)}
    />
  );
  return (
    <div ref={keys} class="da da-line-up">
      <div class="da-stage">
        <Backdrop arena={arena.id} />
        {row(far)}
        <div class="da-between">
          <div aria-live="polite">
            {looked ? (
              <DragonFacts dragon={looked.dragon} />
            ) : (
              <p>
                <b>{arena.name}.</b> {arena.text}{" "}
                {view.options.strength === "true"
                  ? "Each dragon is as strong as it was raised."
                  : "All fight as trained adults."}
              </p>
            )}
          </div>
          <Wheel dragons={looked && [looked.dragon]} />
        </div>
        {row(near)}
      </div>
      {view.seats[near]?.you && !view.finished && <Commit view={view} picks={picks} send={send} />}
    </div>
  );
}
