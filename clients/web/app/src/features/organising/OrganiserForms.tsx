/** The forms in an organiser's dialogs. What is typed in one is still there if it is reopened. */

import type { Tournament } from "wyrmhall-client";
import { Check, Form, Input } from "../../ui/forms";
import { TextArea } from "../../ui/TextArea";
import { LONGEST, organising } from "./requests";
import { StartField } from "./StartField";
import { isOver } from "./stages";
import { asTyped, fromTyped } from "./times";
import { useKept } from "./useKept";

interface Props {
  tournament: Tournament;
  close(): void;
}

export function AnnounceForm({ tournament: { id }, close }: Props) {
  const { values, change, forget } = useKept(`draft.announce.${id}`, { text: "" });
  const send = () => organising().announce(id, values.text.trim()).then(forget).then(close);
  return (
    <Form submit="Send" action={send}>
      <TextArea
        label="Message"
        maxLength={LONGEST.remark}
        required
        value={values.text}
        onInput={(text) => change({ text })}
      />
      <p class="help">Every player is told, and anyone can read it on this page.</p>
    </Form>
  );
}

export function CancelForm({ tournament: { id, status, weekly, next }, close }: Props) {
  const { values, change, forget } = useKept(`draft.cancel.${id}`, { text: "" });
  const reason = values.text.trim() || undefined;
  const cancel = () => organising().cancel(id, reason).then(forget).then(close);
  return (
    <Form submit="Cancel the tournament" tone="danger" action={cancel}>
      <p>
        It ends with no winner{status !== "waiting" && ", and its unrated games are stopped"}. This
        cannot be undone.
      </p>
      {weekly && (
        <p class="note gold">
          {next
            ? "Next week’s tournament will still be held."
            : "This also ends the weekly repeat. To skip a week, edit the start instead."}
        </p>
      )}
      <TextArea
        label="Reason"
        maxLength={LONGEST.remark}
        value={values.text}
        onInput={(text) => change({ text })}
      />
    </Form>
  );
}

/** It sends only what was changed, so that it undoes no other organiser's edit. */
export function EditForm({ tournament, close }: Props) {
  const { id, name, description, starts_at, status, next } = tournament;
  const start = starts_at ? asTyped(starts_at) : "";
  const current = { name, description, start, weekly: !!tournament.weekly };
  const { values, changed, change, forget } = useKept(`draft.edit.${id}`, current);
  const [movable, repeatable] = [status === "waiting", !next && !isOver(tournament)];

  async function save() {
    await organising().edit(id, {
      name: changed.name,
      description: changed.description?.trim(),
      starts_at: movable && values.start !== start ? fromTyped(values.start) : undefined,
      weekly: repeatable ? changed.weekly : undefined,
    });
    forget();
    close();
  }

  return (
    <Form submit="Save" action={save}>
      <Input
        label="Name"
        maxLength={LONGEST.name}
        required
        value={values.name}
        onInput={(text) => change({ name: text })}
      />
      <TextArea
        label="Description"
        maxLength={LONGEST.description}
        value={values.description}
        onInput={(text) => change({ description: text })}
      />
      {movable && <StartField value={values.start} onInput={(text) => change({ start: text })} />}
      {repeatable && (
        <Check
          label="Repeat every week"
          help="Next week’s is made when this one starts."
          checked={values.weekly}
          onChange={(weekly) => change({ weekly })}
        />
      )}
    </Form>
  );
}
