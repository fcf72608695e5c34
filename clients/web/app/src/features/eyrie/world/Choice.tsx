import type { Dragon, DragonElement, Expedition, SceneChoice } from "wyrmhall-client";
import { ElementMark } from "../../../dragons";
import { go } from "../../../router/location";
import { classes } from "../../../ui/classes";
import { Icon } from "../../../ui/Icon";
import { capital } from "../../../ui/words";
import { DeedButton } from "../DeedButton";
import { ownEyrie } from "../state";

const isElement = (name: string): name is DragonElement =>
  ["flame", "frost", "storm", "stone"].includes(name);

interface Props {
  expedition: Expedition;
  choice: SceneChoice;
  dragon?: Dragon;
}

/** One answer to a scene, with what it tests and how the dragon is likely to do. */
export function Choice({ expedition, choice, dragon }: Props) {
  async function choose() {
    const { table } = await ownEyrie().choose(expedition, choice.id);
    if (table) go(`/t/${table}`);
  }
  return (
    <li>
      <DeedButton class={classes("story-choice", choice.suits && "suits")} action={choose}>
        <span>{choice.text}</span> <Prospect choice={choice} name={dragon?.name} />
      </DeedButton>
    </li>
  );
}

function Prospect({ choice, name = "your dragon" }: { choice: SceneChoice; name?: string }) {
  const { tests, suits, chance, fight } = choice;
  if (fight) {
    return (
      <small>
        <Icon name="swords" /> A duel in the arena, for the best finds
      </small>
    );
  }
  if (!tests) return null;
  if (chance !== undefined) {
    return (
      <small>
        <meter aria-hidden="true" value={chance} max={100} /> {capital(tests)} · {chance}% chance
      </small>
    );
  }
  return (
    <small>
      {isElement(tests) ? <ElementMark element={tests} /> : <Icon name="crown" />}
      <span>
        {capital(tests)} · {suits ? "suits" : "does not suit"} <bdi>{name}</bdi>
      </span>
    </small>
  );
}
