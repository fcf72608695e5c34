import { useState } from "preact/hooks";
import type { ClanSummary } from "wyrmhall-client";
import { Choices, Form, Input } from "../../ui/forms";
import { TYPED_NAME_LENGTH } from "../../ui/nameFields";
import { TextArea } from "../../ui/TextArea";
import { EmblemPicker, randomEmblem } from "./EmblemPicker";

type Details = Pick<ClanSummary, "name" | "description" | "emblem" | "open">;

interface Props {
  clan?: Details;
  submit: string;
  save(details: Details): Promise<unknown>;
}

const DOORS = [
  [true, "Anyone", "at once"],
  [false, "By request", "officers decide"],
] as const;

export function ClanForm({ clan, submit, save }: Props) {
  const [name, setName] = useState(clan?.name ?? "");
  const [description, setDescription] = useState(clan?.description ?? "");
  const [emblem, setEmblem] = useState(clan?.emblem ?? randomEmblem);
  const [open, setOpen] = useState(clan?.open ?? true);
  return (
    <Form submit={submit} action={() => save({ name, description, emblem, open })}>
      <Input
        label="Name"
        value={name}
        onInput={setName}
        maxLength={TYPED_NAME_LENGTH}
        autocomplete="off"
        required
      />
      <Choices label="Who can join" value={open} options={DOORS} onChange={setOpen} />
      <EmblemPicker emblem={emblem} onChange={setEmblem} />
      <TextArea
        label="Description"
        name="description"
        value={description}
        onInput={setDescription}
        maxLength={1000}
        required={false}
      />
    </Form>
  );
}
