/** The player's buttons. They stay in place between rounds, so that a thumb or the focus can too. */

import type { ComponentChildren } from "preact";
import type { Move, Prospect } from "wyrmhall-client/games/dragon-arena";
import { DragonArt } from "../../dragons";
import { classes, Icon, same } from "../../table/kit";
import { Element, Embers, Sign, Strengths, Token } from "./marks";
import { type Dragon, fighterOf, type Props, sideOf, teamOf } from "./model";
import { useNumberKeys } from "./useNumberKeys";
import { describeMove, idleWords } from "./words";

const FIGHTS = ["guard", "claw", "breath", "soar"] as const;

interface ButtonProps {
  view: Props;
  move: Move;
  shortcut: number;
  class: string;
  title?: string;
  children: ComponentChildren;
}

function MoveButton({ view, move, shortcut, children, ...rest }: ButtonProps) {
  const offered = view.moves.find((each) => same(each, move));
  const sealed = same(view.private?.sealed, move);
  return (
    <button
      type="button"
      class={classes(
        "da-move",
        rest.class,
        sealed && "da-chosen",
        same(view.hint, move) && "hinted",
      )}
      title={rest.title}
      aria-disabled={!offered}
      aria-keyshortcuts={String(shortcut)}
      onClick={() => offered && view.play(offered)}
    >
      {children}
      <span class="da-key" aria-hidden={!sealed}>
        {sealed ? <Icon name="lock" label="Sealed" /> : shortcut}
      </span>
    </button>
  );
}

function EmberChange({ prospect: { cost, gain } }: { prospect: Prospect }) {
  if (!cost && !gain) return null;
  return (
    <span class="da-figures">
      <span>
        {cost > 0 && `−${cost}`}
        {gain > 0 && `+${gain}`}
        <Sign of="ember" label="embers" />
      </span>
    </span>
  );
}

function Reserve({ dragon, verb }: { dragon: Dragon; verb: string }) {
  return (
    <>
      <b class="da-verb">{verb} </b>
      <bdi>{dragon.name}</bdi>
      <span class="da-face">
        <DragonArt dragon={dragon} />
        <Element of={dragon.element} />
      </span>
    </>
  );
}

function reservesOf(view: Props, seat: number): Dragon[] {
  const { fighter } = sideOf(view, seat);
  return teamOf(view, seat).filter(({ number, status }) => number !== fighter && status !== "out");
}

function Swaps({ view, seat, prospect }: { view: Props; seat: number; prospect: Prospect }) {
  if (prospect.barred) {
    return (
      <button type="button" class="da-move da-is-swap da-barred" aria-disabled>
        <b>{prospect.name}</b> <span class="da-text">{prospect.barred}</span>
      </button>
    );
  }
  return reservesOf(view, seat).map((dragon, index) => (
    <MoveButton
      key={dragon.number}
      view={view}
      move={{ action: "swap", dragon: dragon.number }}
      shortcut={FIGHTS.length + 1 + index}
      class="da-is-swap da-reserve"
      title={prospect.text}
    >
      <Reserve dragon={dragon} verb={prospect.name} />
      <span class="da-figures">
        <span>
          <Sign of="health" label="Health" />
          {dragon.health}
        </span>
        <span>
          <Sign of="ember" label="Embers" />
          {dragon.embers}
          {prospect.gain > 0 && `+${prospect.gain}`}
        </span>
      </span>
    </MoveButton>
  ));
}

function Sends({ view, seat }: { view: Props; seat: number }) {
  return reservesOf(view, seat).map((dragon, index) => {
    const move = { action: "send", dragon: dragon.number } as const;
    return (
      <MoveButton
        key={dragon.number}
        view={view}
        move={move}
        shortcut={index + 1}
        class="da-send"
        title={describeMove(move, view)}
      >
        <Reserve dragon={dragon} verb="Send in" />
        <span class="da-figures">
          <Strengths dragon={dragon} health />
          <Embers dragon={dragon} />
        </span>
        <span class="da-text">{dragon.trait.text}</span>
      </MoveButton>
    );
  });
}

function Buttons({ view, seat }: { view: Props; seat: number }) {
  const { prospects } = sideOf(view, seat);
  const sending = view.board.phase === "replace" && fighterOf(view, seat)?.status === "out";
  if (sending && !view.finished) return <Sends view={view} seat={seat} />;
  if (!prospects || view.finished) return <p class="da-idle">{idleWords(view)}</p>;
  return (
    <>
      {FIGHTS.map((action, index) => {
        const prospect = prospects[action] as Prospect;
        return (
          <MoveButton
            key={action}
            view={view}
            move={{ action }}
            shortcut={index + 1}
            class={classes(`da-fight da-is-${action}`, prospect.barred && "da-barred")}
          >
            <Token action={action} />
            <b>{prospect.name} </b>
            <EmberChange prospect={prospect} />
            <span class="da-text">{prospect.barred ?? prospect.text}</span>
          </MoveButton>
        );
      })}
      {view.board.team_size > 1 && prospects.swap && (
        <div class="da-swaps">
          <Swaps view={view} seat={seat} prospect={prospects.swap} />
        </div>
      )}
    </>
  );
}

export function Moves({ view }: { view: Props }) {
  const keys = useNumberKeys<HTMLFieldSetElement>();
  return (
    <div class="dock">
      <fieldset ref={keys} class="da-moves" aria-label="Your move">
        <Buttons view={view} seat={view.seat ?? 0} />
      </fieldset>
    </div>
  );
}
