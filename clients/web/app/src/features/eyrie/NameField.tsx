import { useState } from "preact/hooks";
import type { EggKind } from "wyrmhall-client";
import { Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { useEyrie } from "./state";

const NAMES: Record<EggKind, string> = {
  flame: "Cinder Tinder Saffron Pyrra Scorch Marigold Brand Kettle Sorrel Flicker Paprika Hearth",
  frost: "Rime Sleet Juniper Isolde Flurry Thaw Tundra Nivis Pearl Shiver Winter Mint",
  storm: "Gale Zephyr Rumble Nimbus Squall Skylark Bolt Mistral Drizzle Kestrel Tempest Wisp",
  stone: "Pebble Flint Basalt Cairn Jasper Bramble Slate Tor Truffle Garnet Cobble Moss",
  rare: "Omen Riddle Vesper Aurora Fable Opal Solstice Echo Rune Comet Mirage Halcyon",
};
const SHOWN = 3;

/** The form's field `name`, with names that suit the egg a tap away. */
export function NameField({ egg, initial = "" }: { egg: EggKind; initial?: string }) {
  const [name, setName] = useState(initial);
  const taken = useEyrie().value?.dragons.map((dragon) => dragon.name) ?? [];
  const [free] = useState(() => NAMES[egg].split(" ").filter((each) => !taken.includes(each)));
  const [first, setFirst] = useState(() => Math.floor(Math.random() * free.length));
  const shown = free.slice(0, SHOWN).map((_, place) => free[(first + place) % free.length] ?? "");
  return (
    <>
      <Input
        label="Name"
        name="name"
        value={name}
        onInput={setName}
        maxLength={TYPED_NAME_LENGTH}
        autocomplete="off"
        required
      />
      <fieldset class="row even" aria-label="Suggested names">
        {shown.map((each) => (
          <button
            type="button"
            key={each}
            class="button small"
            aria-pressed={each === name}
            onClick={() => setName(each)}
          >
            {each}
          </button>
        ))}
        {free.length > SHOWN && (
          <button type="button" class="button small quiet" onClick={() => setFirst(first + SHOWN)}>
            Others
          </button>
        )}
      </fieldset>
    </>
  );
}
