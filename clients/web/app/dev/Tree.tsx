import { useState } from "preact/hooks";
import { same } from "../src/ui/same";
import type { Fields } from "./messages";

const ONE_LINE = 90;
const OPEN_LEVELS = 2;
const OPEN_UP_TO = 12;

const isBranch = (value: unknown): value is Fields => typeof value === "object" && value !== null;
const inLine = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(inLine).join(", ")}]` : JSON.stringify(value);

/** JSON with a space between its fields, so that a long move wraps there. */
export const spacedJson = (value: unknown) =>
  JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");

interface Props {
  value: unknown;
  /** What differs from this is marked. */
  before?: unknown;
}

/** JSON as an outline that folds. */
export function Tree({ value, before = value }: Props) {
  return (
    <div class="dev-tree">
      {isBranch(value) ? <Children value={value} before={before} level={0} /> : inLine(value)}
    </div>
  );
}

function Children({ value, before, level }: Props & { value: Fields; level: number }) {
  return Object.entries(value).map(([name, each]) => (
    <Node
      key={name}
      name={name}
      value={each}
      before={isBranch(before) ? before[name] : undefined}
      level={level}
    />
  ));
}

function Node({ name, value, before, level }: Props & { name: string; level: number }) {
  const size = isBranch(value) ? Object.keys(value).length : 0;
  const [open, setOpen] = useState(level < OPEN_LEVELS && size <= OPEN_UP_TO);
  const changed = !same(value, before);
  const flatList = Array.isArray(value) && !value.some(isBranch);
  if (!isBranch(value) || !size || (flatList && JSON.stringify(value).length <= ONE_LINE)) {
    return (
      <div>
        <b>{name}:</b> {changed ? <mark>{inLine(value)}</mark> : inLine(value)}
      </div>
    );
  }
  const count = Array.isArray(value) ? `[${size}]` : `{${size}}`;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <b>{name}:</b>{" "}
        {changed && !open ? <mark>{count}</mark> : <span class="muted">{count}</span>}
      </summary>
      {open && <Children value={value} before={before} level={level + 1} />}
    </details>
  );
}
