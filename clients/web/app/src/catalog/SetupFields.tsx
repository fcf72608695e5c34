import type { GameInfo } from "wyrmhall-client";
import { Check, Choices, Input, Select } from "../ui/forms";
import { Icon } from "../ui/Icon";
import { capital, spaced } from "../ui/words";
import {
  fromPreset,
  minutesOf,
  nearestPreset,
  type OptionSchema,
  optionSchemas,
  presetOf,
  type Setup,
} from "./setup";

interface OptionProps {
  schema: OptionSchema;
  value: unknown;
  onChange(value: unknown): void;
}

function OptionField({ schema, value, onChange }: OptionProps) {
  const about = { label: schema.title ?? "", help: schema.description };
  const usual = schema.default ?? undefined;
  if (schema.type === "boolean") {
    return <Check {...about} checked={Boolean(value ?? usual)} onChange={onChange} />;
  }
  if (schema.enum) {
    const options = schema.enum.map(
      (each) => [each, schema.labels?.[each] ?? capital(spaced(String(each)))] as const,
    );
    return (
      <Select<unknown>
        {...about}
        value={value ?? usual}
        options={usual === undefined ? [[undefined, "Automatic"], ...options] : options}
        onChange={onChange}
      />
    );
  }
  const numeric = schema.type === "integer";
  const plain = numeric || schema.type === "string";
  const read = (text: string) => {
    if (plain) return numeric ? Number(text) : text;
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  };
  const show = (each: unknown) => (typeof each === "object" ? JSON.stringify(each) : String(each));
  return (
    <Input
      {...about}
      type={numeric ? "number" : "text"}
      min={schema.minimum}
      max={schema.maximum}
      placeholder={usual === undefined ? "Automatic" : show(usual)}
      value={value === undefined ? "" : show(value)}
      onInput={(text) => onChange(text ? read(text) : undefined)}
    />
  );
}

export interface SetupProps {
  game: GameInfo;
  setup: Setup;
  onChange(setup: Setup): void;
}

interface FieldsProps extends SetupProps {
  seatsLabel?: string;
  /** Leave out the options that a level game fixes. */
  level?: boolean;
}

/** The presets, the seat count, the options from the game's schema, and how long it will take. */
export function SetupFields(props: FieldsProps) {
  const { game, setup, onChange, seatsLabel = "Players", level } = props;
  const preset = presetOf(game, setup);
  const nearest = nearestPreset(game, setup);
  const fixed = (level && game.level_options) || {};
  const schemas = optionSchemas(game).filter(([key]) => !(key in fixed));
  const chooseSeats = (seats: number) => {
    // If the current preset does not allow the new seat count, switch to one that does.
    const next = game.presets.find((each) => each.seats.includes(seats));
    const unsuited = preset && next && !presetOf(game, { ...setup, seats });
    onChange(unsuited ? fromPreset(game, next, seats) : { ...setup, seats });
  };
  const choose = (key: string, value: unknown) => {
    const { [key]: _, ...others } = setup.options;
    onChange({ ...setup, options: value === undefined ? others : { ...others, [key]: value } });
  };
  return (
    <>
      {game.presets.length > 1 && (
        <Choices
          label="Game"
          value={preset}
          options={game.presets.map((each) => [
            each,
            each.name,
            `${minutesOf(each, fromPreset(game, each, setup.seats).seats)} min`,
          ])}
          onChange={(each) => onChange(fromPreset(game, each, setup.seats))}
        />
      )}
      {game.seats.length > 1 && (
        <Choices
          label={seatsLabel}
          value={setup.seats}
          options={game.seats.map((count) => [count, String(count)])}
          onChange={chooseSeats}
        />
      )}
      {schemas.length > 0 && (
        <details class="more">
          <summary>Game options</summary>
          <div class="stack">
            {schemas.map(([key, schema]) => (
              <OptionField
                key={key}
                schema={schema}
                value={setup.options[key]}
                onChange={(value) => choose(key, value)}
              />
            ))}
          </div>
        </details>
      )}
      {nearest && (
        <p class="muted small" aria-live="polite">
          <Icon name="clock" /> {preset ? "This" : `The nearest preset, ${nearest.name},`} takes
          about {minutesOf(nearest, setup.seats)} minutes with {setup.seats} players.
        </p>
      )}
    </>
  );
}
