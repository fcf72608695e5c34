import { useState } from "preact/hooks";
import type { Dragon, DragonStrength, Eyrie } from "wyrmhall-client";
import { Choices } from "../../../ui/forms";
import { Icon } from "../../../ui/Icon";
import { Section } from "../../../ui/Section";
import { capital, plural } from "../../../ui/words";
import { ownEyrie } from "../state";
import { canBuy, costOf, STRENGTHS } from "../strength";
import { useDraft } from "../useDraft";

interface Props {
  eyrie: Eyrie;
  dragon: Dragon;
}

interface StepProps {
  icon: "minus" | "plus";
  label: string;
  possible: boolean;
  onClick(): void;
}

/** It is never `disabled`, which would take the keyboard's focus away at the last point. */
function Step({ icon, label, possible, onClick }: StepProps) {
  return (
    <button
      type="button"
      class="button square"
      aria-disabled={!possible}
      onClick={possible ? onClick : undefined}
    >
      <Icon name={icon} label={label} />
    </button>
  );
}

function Points({ eyrie: { prices, max_points }, dragon, level }: Props & { level: boolean }) {
  const stored = level ? dragon.plan : dragon.training;
  const strength = level ? dragon.level_strength : dragon.strength;
  const points = level ? max_points : dragon.points;
  const {
    value: added,
    change,
    busy,
  } = useDraft(stored, (next) => ownEyrie().train(dragon.id, next, { level }));
  /** In a level battle no point is left over, since health takes the rest. */
  function settled(next: DragonStrength): DragonStrength {
    if (!level) return next;
    const rest = points - costOf({ ...next, health: 0 }, prices);
    return { ...next, health: Math.max(0, Math.floor(rest / prices.health)) };
  }
  const free = points - costOf(added, prices);
  return (
    <div class="stack" aria-busy={busy}>
      <ul class="strengths">
        {STRENGTHS.map((each) => {
          const [less, more] = [-1, 1].map((step) =>
            settled({ ...added, [each]: added[each] + step }),
          ) as [DragonStrength, DragonStrength];
          const takesRest = level && each === "health";
          return (
            <li key={each} aria-label={capital(each)}>
              <span class="grow">
                <strong>{capital(each)}</strong>{" "}
                <span class="help">
                  {takesRest ? "gets what is left" : `${plural(prices[each], "point")} each`}
                </span>
              </span>
              {!takesRest && (
                <Step
                  icon="minus"
                  label={`Less ${each}`}
                  possible={added[each] > 0}
                  onClick={() => change(less)}
                />
              )}
              <output class={added[each] ? "trained" : undefined}>
                {strength[each] - stored[each] + added[each]}
              </output>
              {!takesRest && (
                <Step
                  icon="plus"
                  label={`More ${each}`}
                  possible={costOf(more, prices) <= points}
                  onClick={() => change(more)}
                />
              )}
            </li>
          );
        })}
      </ul>
      <p class="help">
        {level ? (
          `In a level battle every dragon fights as an adult with all ${max_points} points.`
        ) : (
          <>
            <span class={canBuy(free, prices) ? "badge good" : "badge"}>
              {plural(free, "point")} unspent
            </span>{" "}
            Growing has earned {points} of {max_points}. You can move them at any time.
          </>
        )}
      </p>
    </div>
  );
}

const KINDS = [
  [false, "True strength", "Expeditions"],
  [true, "Level battles", "The arena"],
] as const;

export function Training(props: Props) {
  const [level, setLevel] = useState(false);
  return (
    <Section title="Training">
      <Choices label="Train for" value={level} options={KINDS} onChange={setLevel} />
      <Points key={level} {...props} level={level} />
    </Section>
  );
}
