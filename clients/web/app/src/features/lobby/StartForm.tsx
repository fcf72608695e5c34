import type { GameInfo } from "wyrmhall-client";
import { fromPreset, type Setup } from "../../catalog/setup";
import { QuickMatchForm } from "../matchmaking";
import { BotGameForm } from "./BotGameForm";
import { NewTableForm } from "./NewTableForm";

interface Props {
  way: "bots" | "queue" | "table";
  game: GameInfo;
  /** Unset until the user has changed it. */
  setup?: Setup;
  onChange(setup: Setup): void;
  onQueued(): void;
}

export function StartForm({ way, game, setup, onChange, onQueued }: Props) {
  const form = { game, setup: setup ?? fromPreset(game, game.presets[0]), onChange };
  if (way === "queue") return <QuickMatchForm {...form} onQueued={onQueued} />;
  return way === "bots" ? <BotGameForm {...form} /> : <NewTableForm {...form} />;
}
