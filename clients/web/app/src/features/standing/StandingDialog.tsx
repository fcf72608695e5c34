import { useState } from "preact/hooks";
import type { StandingQuestion, Table } from "wyrmhall-client";
import type { GameTable, View } from "../../table/contract";
import { Dialog } from "../../ui/Dialog";
import { Form, Select } from "../../ui/forms";
import "./standing.css";

interface Props {
  table: Table;
  questions: StandingQuestion[];
  answers: Table["standing"];
  game: GameTable;
  view: View;
  onClose(): void;
}

/** Only what the player changes is sent, so an answer that has ended meanwhile stays ended. */
export function StandingDialog({ table, questions, answers, game, view, onClose }: Props) {
  const [changes, setChanges] = useState<Record<string, string | null>>({});
  const chosen = { ...answers, ...changes };
  async function save() {
    await table.setStanding(changes);
    onClose();
  }
  return (
    <Dialog title="Answer ahead" onClose={onClose}>
      <Form submit="Save" action={save}>
        <p class="help">
          These are played for you whatever you hold, even while you are away, so the game need not
          wait. Nobody else is told of them.
          {view.moves.length > 0 && " They also apply to what you are being asked now."}
        </p>
        {game.describeHand && (
          <p class="note standing-hand">
            <b>Your cards:</b> {game.describeHand(view) || "none"}
          </p>
        )}
        <div class="standing-questions">
          {questions.map(({ id, text, answers: choices }) => (
            <Select<string | null>
              key={id}
              label={text}
              value={chosen[id] ?? null}
              options={[[null, "Ask me"], ...choices.map((each) => [each.id, each.text] as const)]}
              onChange={(answer) => setChanges({ ...changes, [id]: answer })}
            />
          ))}
        </div>
      </Form>
    </Dialog>
  );
}
