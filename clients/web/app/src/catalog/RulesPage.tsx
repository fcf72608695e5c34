import type { GameInfo } from "wyrmhall-client";
import { Pending } from "../ui/Pending";
import { useLoaded } from "../ui/useLoaded";
import { broughtFile } from "./games";

const builtIn = import.meta.glob<string>("../../../../../docs/games/*.md", { import: "default" });

async function htmlOf(game: GameInfo): Promise<string> {
  const address = broughtFile(game, "rules.md");
  if (!address) return (await builtIn[`../../../../../docs/games/${game.id}.md`]?.()) ?? "";
  const [response, { rulesHtml }] = await Promise.all([fetch(address), import("../ui/markdown")]);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return rulesHtml(await response.text(), game.web?.base);
}

export function RulesPage({ game }: { game: GameInfo }) {
  const { value, error } = useLoaded(game.id, () => htmlOf(game));
  if (value === undefined) return <Pending error={error} />;
  if (!value) return <p>This game came with no rules page.</p>;
  // Both kinds of page have been through `rulesHtml`.
  return <div class="prose" dangerouslySetInnerHTML={{ __html: value }} />;
}
