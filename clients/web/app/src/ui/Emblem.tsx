import { useId } from "preact/hooks";
import type { ClanBadge } from "wyrmhall-client";
import { CHARGES, COLOURS, PATTERNS, SHAPES } from "./emblem-parts";

const INK = "#17130f";
const DARK = ["red", "green", "teal", "blue", "purple", "brown", "black"];

/** A newer server may name a part that this page lacks. */
function pick<Part>(parts: Record<string, Part>, name = "", otherwise: Part): Part {
  return Object.hasOwn(parts, name) ? (parts[name] as Part) : otherwise;
}

/** It goes beside the clan's name, so screen readers skip it. */
export function Emblem({ clan, size = 24 }: { clan: Pick<ClanBadge, "emblem">; size?: number }) {
  const id = useId();
  const [shape, pattern, charge, ...colours] = clan.emblem.split(".");
  const [field, second, paint] = [0, 1, 2].map((n) => pick(COLOURS, colours[n], COLOURS.white));
  const outline = pick(SHAPES, shape, SHAPES.shield);
  const [body, lines] = pick<string[]>(CHARGES, charge, CHARGES.dragon);
  // The edge keeps a charge clear of any field, even one of its own colour.
  const edge = DARK.includes(colours[2] ?? "") ? COLOURS.white : INK;
  return (
    <svg
      class="emblem"
      viewBox="0 0 100 100"
      width={size}
      height={size}
      style={{ flex: "none", verticalAlign: "middle" }}
      stroke-linejoin="round"
      stroke-linecap="round"
      aria-hidden="true"
    >
      <clipPath id={id}>
        <path d={outline} />
      </clipPath>
      <g clip-path={`url(#${id})`}>
        <path d={outline} fill={field} />
        <path d={pick(PATTERNS, pattern, "")} fill={second} />
        <path d="M50 0H100V100H50Z" fill={INK} opacity="0.1" />
        <path d={outline} fill="none" stroke={paint} stroke-width="8" />
      </g>
      <path
        d={outline}
        fill="none"
        stroke={paint === COLOURS.black ? "#737f90" : INK}
        stroke-width="2"
      />
      <g transform="translate(21 18.5) scale(0.58)" stroke={edge}>
        <path d={body} fill={paint} stroke-width="7" paint-order="stroke" />
        <path d={lines} fill="none" stroke-width="3.5" />
      </g>
    </svg>
  );
}
