import { useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { SetupFields } from "../src/catalog/SetupFields";
import { fromPreset, optionSchemas, type Setup } from "../src/catalog/setup";
import { Input } from "../src/ui/forms";
import { send } from "./connection";
import type { Script } from "./messages";

/** A setup without what an edit has taken out of the game. */
function stillOffered(game: GameInfo, setup: Setup): Setup {
  const known = optionSchemas(game).map(([key]) => key);
  const options = Object.entries(setup.options).filter(([key]) => known.includes(key));
  const seats = game.seats.includes(setup.seats) ? setup.seats : Math.min(...game.seats);
  return { seats, options: Object.fromEntries(options) };
}

export function DealPanel({ game, script }: { game: GameInfo; script: Script }) {
  const [seed, setSeed] = useState(script.seed);
  const [chosen, choose] = useState(script.setup ?? fromPreset(game, game.presets[0]));
  const setup = stillOffered(game, chosen);
  const deal = (from: string) => send({ type: "deal", seed: from.trim(), setup });
  return (
    <form
      class="panel stack"
      aria-label="Deal"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        deal(seed);
      }}
    >
      <details class="dev-setup">
        <summary>
          <h2>Preset, seats and options</h2>
        </summary>
        <div class="stack">
          <SetupFields game={game} setup={setup} onChange={choose} seatsLabel="Seats" />
        </div>
      </details>
      <div class="dev-seed">
        <Input label="Seed" value={seed} onInput={setSeed} />
        <button type="submit" class="button">
          Deal
        </button>
        <button
          type="button"
          class="button"
          onClick={() => deal(String(Math.floor(Math.random() * 1_000_000)))}
        >
          New seed
        </button>
      </div>
    </form>
  );
}
