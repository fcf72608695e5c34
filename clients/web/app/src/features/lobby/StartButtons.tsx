import { useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { fromPreset } from "../../catalog/setup";
import { Dialog } from "../../ui/Dialog";
import { QuickMatchForm } from "../matchmaking";
import { BotGameForm } from "./BotGameForm";
import { NewTableForm } from "./NewTableForm";
import "./lobby.css";

const LABELS = { bots: "Play a bot", queue: "Quick match", table: "New table" };

type Way = keyof typeof LABELS;

/** The three ways to start a game, each a button that opens its form. They share one setup. */
export function StartButtons({ game }: { game: GameInfo }) {
  const [way, setWay] = useState<Way | null>(null);
  const [setup, setSetup] = useState(() => fromPreset(game, game.presets[0]));
  const close = () => setWay(null);
  const form = { game, setup, onChange: setSetup };
  return (
    <div class="start">
      {Object.entries(LABELS).map(([each, label]) => (
        <button
          type="button"
          key={each}
          class={each === "bots" ? "button primary" : "button small"}
          aria-label={`${label}: ${game.name}`}
          onClick={() => setWay(each as Way)}
        >
          {label}
        </button>
      ))}
      {way && (
        <Dialog title={`${LABELS[way]}: ${game.name}`} onClose={close}>
          {way === "bots" && <BotGameForm {...form} />}
          {way === "queue" && <QuickMatchForm {...form} onQueued={close} />}
          {way === "table" && <NewTableForm {...form} />}
        </Dialog>
      )}
    </div>
  );
}
