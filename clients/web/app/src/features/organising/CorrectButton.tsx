import { useState } from "preact/hooks";
import type { Tournament, TournamentGame } from "wyrmhall-client";
import { Choices, Form, Select } from "../../ui/forms";
import { TextArea } from "../../ui/TextArea";
import { list } from "../../ui/words";
import { DialogButton } from "./DialogButton";
import { LONGEST, organising } from "./requests";
import { useKept } from "./useKept";
import "./organising.css";

const ABSENT = 0;

interface Props {
  tournament: Tournament;
  round: number;
  game: TournamentGame;
}

export function CorrectButton(props: Props) {
  const { places, names } = props.game;
  if (!places || places.length < 2 || props.tournament.status === "cancelled") return null;
  return (
    <DialogButton
      label="Correct"
      aria-label={`Correct the result of ${list(names)}`}
      title="Correct the result"
      class="small"
    >
      {(close) => <CorrectForm {...props} close={close} />}
    </DialogButton>
  );
}

function CorrectForm({ tournament, round, game, close }: Props & { close(): void }) {
  const { board, number, names } = game;
  const [places, setPlaces] = useState(game.places ?? []);
  const key = ["draft.correct", tournament.id, round, board, number].join(".");
  const { values, change, forget } = useKept(key, { text: "" });

  async function correct() {
    if (places.join() === game.places?.join()) throw new Error("That is the result already.");
    const text = values.text.trim() || undefined;
    await organising().correct(tournament.id, { round, board, number, places, text });
    forget();
    close();
  }

  const Result = names.length === 2 ? DuelResult : TableResult;
  return (
    <Form submit="Correct the result" action={correct}>
      <Result names={names} places={places} onChange={setPlaces} />
      <TextArea
        label="Reason"
        maxLength={LONGEST.remark}
        value={values.text}
        onInput={(text) => change({ text })}
      />
      <p class="help">
        Everyone sees the change, and that you made it.
        {tournament.rated && " Ratings stay as they are."}
      </p>
    </Form>
  );
}

interface ResultProps {
  names: string[];
  places: number[];
  onChange(places: number[]): void;
}

function DuelResult({ names: [first, second], places, onChange }: ResultProps) {
  const other = first === second ? `The second ${second}` : second;
  return (
    <div class="one-a-line">
      <Choices
        label="Result"
        value={places.join()}
        options={[
          ["1,2", `${first} won`],
          ["2,1", `${other} won`],
          ["1,1", "A draw"],
          ["0,1", `${first} did not come`],
          ["1,0", `${other} did not come`],
          ["0,0", "Neither came"],
        ]}
        onChange={(chosen) => onChange(chosen.split(",").map(Number))}
      />
    </div>
  );
}

function TableResult({ names, places, onChange }: ResultProps) {
  const ranks = names.map((_, at) => [at + 1, `Place ${at + 1}`] as const);
  return (
    <div class="pair">
      {names.map((name, side) => (
        <Select
          key={side}
          label={name}
          value={places[side] ?? ABSENT}
          options={[...ranks, [ABSENT, "Did not come"]]}
          onChange={(place) => onChange(places.map((each, at) => (at === side ? place : each)))}
        />
      ))}
    </div>
  );
}
