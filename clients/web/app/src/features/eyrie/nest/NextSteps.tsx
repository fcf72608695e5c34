import type { EggOffer, Eyrie } from "wyrmhall-client";
import { classes } from "../../../ui/classes";
import { FirstBattleButton } from "../FirstBattle";
import { type Suggestion, suggestionsFor } from "../suggestions";

const SHOWN = 3;

interface Props {
  eyrie: Eyrie;
  onHatch(offer: EggOffer | undefined): void;
}

function Action({ step, best, eyrie, onHatch }: Props & { step: Suggestion; best: boolean }) {
  const kind = classes("button", best && "primary");
  if (step.kind === "first-battle") return <FirstBattleButton label={step.label} primary={best} />;
  if (step.kind === "visit") {
    return (
      <a class={kind} href={step.href}>
        {step.label}
      </a>
    );
  }
  const offer = eyrie.eggs.find(({ egg }) => egg === step.egg);
  return (
    <button type="button" class={kind} onClick={() => onHatch(offer)}>
      {step.label}
    </button>
  );
}

export function NextSteps(props: Props) {
  return (
    <ul class="next-steps" aria-label="What next">
      {suggestionsFor(props.eyrie)
        .slice(0, SHOWN)
        .map((step, place) => (
          <li key={step.label} class={classes("next-step", place === 0 && "best")}>
            <p class="grow">{step.text}</p>
            <Action {...props} step={step} best={place === 0} />
          </li>
        ))}
    </ul>
  );
}
