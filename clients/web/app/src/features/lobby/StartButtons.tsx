import { useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { isOffered } from "../../catalog/games";
import type { Setup } from "../../catalog/setup";
import { Dialog } from "../../ui/Dialog";
import { lazy } from "../../ui/lazy";
import "./lobby.css";

const LABELS = { bots: "Play a bot", queue: "Quick match", table: "New table" };

type Way = keyof typeof LABELS;

const StartForm = lazy(async () => (await import("./StartForm")).StartForm);

/** The three ways to start a game, each a button that opens its form. They share one setup. */
export function StartButtons({ game }: { game: GameInfo }) {
  const [way, setWay] = useState<Way | null>(null);
  const [setup, setSetup] = useState<Setup>();
  const close = () => setWay(null);
  if (!isOffered(game.id)) return <p class="note">This hall does not offer {game.name} now.</p>;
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
          <StartForm way={way} game={game} setup={setup} onChange={setSetup} onQueued={close} />
        </Dialog>
      )}
    </div>
  );
}
