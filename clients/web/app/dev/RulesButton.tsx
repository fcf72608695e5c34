import { useState } from "preact/hooks";
import type { GameInfo } from "wyrmhall-client";
import { broughtFile } from "../src/catalog/games";
import { RulesPage } from "../src/catalog/RulesPage";
import { coverOf } from "../src/ui/covers";
import { Dialog } from "../src/ui/Dialog";
import { Icon } from "../src/ui/Icon";

/** Shows what the game's page in a hall would. */
export function RulesButton({ game }: { game: GameInfo }) {
  const [open, setOpen] = useState(location.search === "?rules");
  return (
    <>
      <button type="button" class="button small" onClick={() => setOpen(true)}>
        <Icon name="book" /> Cover and rules
      </button>
      {open && (
        <Dialog wide title={game.name} onClose={() => setOpen(false)}>
          <div class="stack">
            <img
              class="dev-cover"
              src={broughtFile(game, "cover.svg") ?? coverOf(game.id)}
              alt="The cover"
            />
            <p>{game.summary}</p>
            <RulesPage key={game.web?.base} game={game} />
          </div>
        </Dialog>
      )}
    </>
  );
}
