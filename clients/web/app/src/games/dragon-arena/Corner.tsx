/** One side's half of the arena: its dragon, its choice, and what the round does to it. */

import { DragonArt, type Pose } from "../../dragons";
import { classes, Icon } from "../../table/kit";
import { type Drama, poseOf } from "./drama";
import { Breath, Outcome, Shield, Slash } from "./Effects";
import { Token } from "./marks";
import {
  ACTIONS,
  type Action,
  type Dragon,
  dragonOf,
  fighterOf,
  progressOf,
  sideOf,
  type View,
} from "./model";

interface Props {
  view: View;
  seat: number;
  drama?: Drama;
}

/** The last round's choice while it is played out, and otherwise how far the next one is. */
function ChoiceCard({ view, seat, drama }: Props) {
  const sealed = view.finished ? undefined : view.hands[seat]?.sealed;
  const shown = drama?.roles[seat]?.action;
  if (shown && !(sealed && view.seats[seat]?.you)) {
    return (
      <p key={drama.round} class={`da-choice da-shown da-is-${shown}`}>
        <Token action={shown} /> {ACTIONS[shown]}
      </p>
    );
  }
  const progress = progressOf(view, seat);
  if (!progress) return null;
  if (progress === "choosing") return <p class="da-choice">Choosing…</p>;
  const coming = dragonOf(view, seat, sealed?.dragon)?.name;
  return (
    <p key="sealed" class="da-choice da-sealed">
      <Icon name="lock" label="Sealed" />
      <bdi>
        {!sealed ? "Has chosen" : sealed.action === "send" ? coming : ACTIONS[sealed.action]}
        {sealed?.action === "swap" && ` to ${coming}`}
      </bdi>
    </p>
  );
}

interface FigureProps {
  dragon: Dragon;
  pose: Pose;
  motion?: Action | "leave";
  /** A motion starts again when this changes, even if it is the same as in the last round. */
  rounds: number;
}

function Figure({ dragon, pose, motion, rounds }: FigureProps) {
  return (
    <div class={classes("da-figure", pose === "out" && "da-fallen")}>
      <div
        key={rounds}
        class={classes("da-body", motion && `da-does-${motion}`, pose === "hurt" && "da-flinch")}
      >
        <DragonArt dragon={dragon} pose={pose} />
      </div>
    </div>
  );
}

export function Corner({ view, seat, drama }: Props) {
  const role = drama?.roles[seat];
  const fighter = fighterOf(view, seat);
  const actor = dragonOf(view, seat, role?.dragon);
  const leaver = dragonOf(view, seat, role?.swappedOut);
  const landed = !!drama?.landed;
  const atEase = view.seats[seat]?.winner ? "happy" : "rest";
  const rounds = sideOf(view, seat).history.length;
  const figure = (dragon: Dragon, pose: Pose, motion?: FigureProps["motion"]) => (
    <Figure key={dragon.number} {...{ dragon, pose, motion, rounds }} />
  );
  // A replacement comes in at once, even while the one that fell is still on the ground.
  const idle = fighter?.number === actor?.number ? undefined : fighter;
  const figures = [
    leaver && leaver.number !== idle?.number && figure(leaver, "soar", "leave"),
    role && actor && figure(actor, poseOf(role, landed), role.action),
    idle && figure(idle, idle.status === "out" ? "out" : atEase),
  ];
  return (
    <div class="da-corner">
      <div class="da-facing">{figures}</div>
      {role && actor && (
        <div key={drama.round} class="da-facing da-effects">
          {role.action === "breath" && <Breath element={actor.element} />}
          {role.action === "guard" && <Shield struck={landed && !!role.foiled} />}
          {landed && role.struckBy === "claw" && <Slash />}
        </div>
      )}
      {role && landed && <Outcome role={role} />}
      <ChoiceCard view={view} seat={seat} drama={drama} />
    </div>
  );
}
