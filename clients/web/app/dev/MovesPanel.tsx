import { SeatMark } from "../src/table/SeatTag";
import { classes } from "../src/ui/classes";
import { Icon } from "../src/ui/Icon";
import { showToast } from "../src/ui/toasts";
import { asTest } from "./asTest";
import type { Script } from "./messages";
import { seek } from "./Transport";
import { spacedJson } from "./Tree";

/** How many moves are listed on each side of the position. */
const NEARBY = 12;

export function MovesPanel({
  rules,
  script,
  step,
}: {
  rules: string;
  script: Script;
  step: number;
}) {
  const first = Math.max(0, step - NEARBY);
  async function copy() {
    await navigator.clipboard.writeText(asTest(rules, script));
    showToast("Copied a Python test that plays up to this position.");
  }
  return (
    <section class="panel stack" aria-label="Moves">
      <div class="row spread">
        <h2>Moves</h2>
        <button type="button" class="button small" disabled={!script.setup} onClick={copy}>
          <Icon name="copy" /> Copy as a test
        </button>
      </div>
      {script.moves.length === 0 && <p class="help">Play at a table, or let a bot move.</p>}
      <ol class="dev-moves" start={first + 1}>
        {script.moves.slice(first, step + NEARBY).map(({ seat, move }, index) => {
          const number = first + index + 1;
          return (
            <li key={number}>
              <button
                type="button"
                class={classes("dev-move", number > step && "muted")}
                aria-current={number === step && "step"}
                onClick={() => seek(number)}
              >
                <SeatMark seat={seat} /> <span class="sr-only">Seat {seat}:</span>
                {spacedJson(move)}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
