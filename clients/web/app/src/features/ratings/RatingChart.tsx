import { useState } from "preact/hooks";
import type { RatingCurve } from "wyrmhall-client";
import { describeStep, ratingsOf, ticksFor, utcDay } from "./curve";
import "./rating-chart.css";

/** A rating after each match. A pointer picks a match, and so does a slider that is not drawn. */
export function RatingChart({ curve, game }: { curve: RatingCurve; game: string }) {
  const ratings = ratingsOf(curve);
  const last = ratings.length - 1;
  const [step, setStep] = useState(last);
  const ticks = ticksFor(ratings);
  const [top, bottom] = [Math.max(...ticks), Math.min(...ticks)];
  const x = (index: number) => (100 * index) / last;
  const y = (rating = 0) => (100 * (top - rating)) / (top - bottom);
  const line = ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ");
  const days = new Set([curve.points[0]?.day, curve.points.at(-1)?.day]);

  function pick(event: PointerEvent) {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    setStep(Math.round(last * Math.min(1, Math.max(0, (event.clientX - left) / width))));
  }

  return (
    <figure class="rating-chart">
      <div
        class="rating-plot"
        onPointerDown={pick}
        onPointerMove={pick}
        onPointerLeave={(event) => event.pointerType === "mouse" && setStep(last)}
      >
        {ticks.map((tick) => (
          <span key={tick} class="rating-tick" style={{ top: `${y(tick)}%` }} aria-hidden="true">
            <span>{tick}</span>
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${line} 100,100`} />
          <polyline points={line} />
        </svg>
        <span class="rating-dot" style={{ left: `${x(step)}%`, top: `${y(ratings[step])}%` }} />
        <input
          type="range"
          class="sr-only"
          min={0}
          max={last}
          value={step}
          aria-label={`Rating in ${game}, game by game`}
          aria-valuetext={describeStep(curve, step)}
          onInput={(event) => setStep(event.currentTarget.valueAsNumber)}
        />
      </div>
      <div class="rating-days" aria-hidden="true">
        {days.size > 1 && [...days].map((day = 0) => <span key={day}>{utcDay(day)}</span>)}
      </div>
      <figcaption class="row spread help">
        <span>{describeStep(curve, step)}</span>
        <span>Highest {Math.max(...ratings)}</span>
      </figcaption>
    </figure>
  );
}
