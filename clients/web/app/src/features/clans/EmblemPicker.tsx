import { useId, useState } from "preact/hooks";
import { Emblem } from "../../ui/Emblem";
import { CHARGES, COLOURS, PATTERNS, SHAPES } from "../../ui/emblem-parts";
import { capital } from "../../ui/words";

const colours = Object.keys(COLOURS);
const LIGHT = ["gold", "white"];

/** In the order of an emblem's words. */
const PARTS = [
  { label: "Shape", words: Object.keys(SHAPES) },
  { label: "Pattern", words: Object.keys(PATTERNS) },
  { label: "Figure", words: Object.keys(CHARGES) },
  { label: "Background colour", words: colours },
  { label: "Pattern colour", words: colours },
  { label: "Figure colour", words: colours },
];
const PATTERN = 1;
const FIRST_COLOUR = 3;
/** Each shows these parts. */
const TABS = { Figure: [2, 5], Pattern: [1, 4], Shape: [0, 3] };

const anyOf = (words: string[]) => words[Math.floor(Math.random() * words.length)] ?? "";

/** A light figure on a dark field, so that it can be made out. */
export function randomEmblem(): string {
  const dark = colours.filter((colour) => !LIGHT.includes(colour));
  const field = anyOf(dark);
  const drawn = PARTS.slice(0, FIRST_COLOUR).map(({ words }) => anyOf(words));
  return [...drawn, field, anyOf(dark.filter((each) => each !== field)), anyOf(LIGHT)].join(".");
}

interface Props {
  emblem: string;
  onChange(emblem: string): void;
}

export function EmblemPicker({ emblem, onChange }: Props) {
  const [tab, setTab] = useState<keyof typeof TABS>("Figure");
  return (
    <fieldset class="field emblem-picker">
      <legend>Emblem</legend>
      <div class="emblem-preview">
        <Emblem clan={{ emblem }} size={104} />
        <div class="stack grow">
          <div class="emblem-tabs">
            {(Object.keys(TABS) as (keyof typeof TABS)[]).map((each) => (
              <button
                key={each}
                type="button"
                class="button small"
                aria-pressed={each === tab}
                onClick={() => setTab(each)}
              >
                {each}
              </button>
            ))}
          </div>
          <button type="button" class="button small" onClick={() => onChange(randomEmblem())}>
            Surprise me
          </button>
        </div>
      </div>
      {TABS[tab].map((place) => (
        <Part key={place} place={place} emblem={emblem} onChange={onChange} />
      ))}
    </fieldset>
  );
}

function Part({ place, emblem, onChange }: Props & { place: number }) {
  const name = useId();
  const chosen = emblem.split(".");
  const withWord = (word: string) => chosen.map((each, n) => (n === place ? word : each)).join(".");
  // A small figure or shape is easier to make out on a plain field.
  const sample = (word: string) =>
    place === PATTERN ? withWord(word) : withWord(word).replace(/\.\w+/, ".plain");
  return (
    <div class="emblem-options" role="radiogroup" aria-label={PARTS[place]?.label}>
      {PARTS[place]?.words.map((word) => (
        <label class="choice" key={word} title={capital(word)}>
          <input
            type="radio"
            name={name}
            aria-label={capital(word)}
            checked={word === chosen[place]}
            onChange={() => onChange(withWord(word))}
          />
          {place < FIRST_COLOUR ? (
            <Emblem clan={{ emblem: sample(word) }} size={40} />
          ) : (
            <span class="swatch" style={{ background: COLOURS[word as keyof typeof COLOURS] }} />
          )}
        </label>
      ))}
    </div>
  );
}
