/** What helps a player along: the turn alert, hints, lessons and the pre-selected pass. */

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTitle } from "../router";
import { learned, lessons, sound } from "../stored";
import { Check } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { attempt, Dismiss } from "../ui/toasts";
import { same } from "../ui/words";
import type { GameTable, PrePass, View } from "./contract";
import type { Match } from "./match";
import type { Line } from "./narration";
import { Feed, Lines } from "./parts";

/** As long as a person takes to look at their cards and pass. */
const PASS_WAIT_MS = [900, 3000] as const;

let audio: AudioContext | undefined;

export function chime(): void {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
  for (const [index, frequency] of [587, 880].entries()) {
    const at = audio.currentTime + index * 0.12;
    const [tone, gain] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    gain.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 0.5);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  }
}

export function useTurnAlert(title: string, yours: boolean): void {
  useTitle(yours ? `● Your turn · ${title}` : title);
  useLayoutEffect(() => {
    if (yours && sound.value) chime();
  }, [yours]);
}

/** The hinted member of `view.moves`, and the function that asks for one. */
export function useHint(match: Match, view: View): [object | undefined, () => void] {
  const [given, setGiven] = useState<{ n: number; move: object }>();
  const hint = view.moves.find((move) => given?.n === view.decision && same(move, given.move));
  return [hint, () => attempt(match.table.hint().then(setGiven))];
}

export function PassAhead({ match, pass, view }: { match: Match; pass: PrePass; view: View }) {
  const [chosen, setChosen] = useState(false);
  const latest = useRef(view);
  latest.current = view;
  const offered = pass.offered?.(view) ?? true;
  const due = chosen && view.moves.length > 0;

  useEffect(() => {
    if (!offered && !(due && pass.find(view))) setChosen(false);
  }, [offered, due]);
  useEffect(() => {
    if (!due) return;
    const spend = () => pass.sticky || setChosen(false);
    if (!pass.find(view)) return void spend();
    const [least, most] = PASS_WAIT_MS;
    const send = () => {
      const move = pass.find(latest.current);
      if (move) match.play(move);
    };
    const timer = setTimeout(send, least + Math.random() * (most - least));
    return () => {
      clearTimeout(timer);
      spend();
    };
  }, [due, view.decision]);

  return (
    <div class="pass-ahead">
      <Check
        label={pass.label}
        checked={chosen}
        disabled={!offered && !chosen}
        onChange={setChosen}
      />
    </div>
  );
}

export function Coach({ id, game, view }: { id: string; game: GameTable; view: View }) {
  const lesson = lessons.value && view.moves.length ? game.lesson(view) : undefined;
  const key = `${id}/${lesson?.id}`;
  if (!lesson || learned.value.includes(key)) return null;
  return (
    <section class="panel lesson stack" aria-label="Explanation">
      <h2>
        <Icon name="info" /> {lesson.title}
      </h2>
      <p>{lesson.text}</p>
      <div class="row">
        <button
          type="button"
          class="button small"
          onClick={() => (learned.value = [...learned.value, key])}
        >
          Got it
        </button>
        <button type="button" class="button small quiet" onClick={() => (lessons.value = false)}>
          No more tips
        </button>
      </div>
    </section>
  );
}

export function Missed({ lines, onClose }: { lines: Line[]; onClose(): void }) {
  if (!lines.length) return null;
  return (
    <section class="panel missed" aria-label="While you were away">
      <div class="row spread">
        <h2>While you were away</h2>
        <Dismiss onClick={onClose} />
      </div>
      <Feed label="What you missed">
        <Lines lines={lines} />
      </Feed>
    </section>
  );
}
