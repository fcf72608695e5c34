import { ordinal } from "./words";

/** The light, body and shade of gold, silver and bronze. */
const METALS = [
  ["#ffe9a3", "#eab632", "#a9760c"],
  ["#f4f7fa", "#b9c3cf", "#758292"],
  ["#f3c9a0", "#c9824a", "#874c1f"],
];

const WING = "M19 30C11 29 4 22 3 7c3 4 8 5 16 5z";
const WING_BONES = "M3 7c3 9 8 12 16 13M8 22c3 2 7 4 11 4";

/** A goblet with a dragon's wings for handles, and for the winner a flame. */
export function Cup({ place, size }: { place: number; size: number }) {
  const [light, body, shade] = METALS[place - 1] ?? [];
  return (
    <svg viewBox="0 -8 64 72" width={size} height={size * 1.125} role="img">
      <title>{ordinal(place)} place</title>
      {place === 1 && (
        <>
          <path d="M24 10c-3-6 3-8 2-13 3 1 4 3 4 5 2-2 3-6 2-10 7 4 12 11 8 18z" fill="#e8602a" />
          <path d="M28 10c0-3 4-4 5-9 3 3 5 6 3 9z" fill="#f6b04e" />
        </>
      )}
      {["", "matrix(-1 0 0 1 64 0)"].map((mirror) => (
        <g key={mirror} transform={mirror || undefined}>
          <path d={WING} fill={shade} />
          <path d={WING_BONES} fill="none" stroke={body} stroke-width="1.2" />
        </g>
      ))}
      <path d="M29 38h6v8c0 3 4 5 7 6H22c3-1 7-3 7-6z" fill={shade} />
      <path d="M17 11h30v12c0 10-7 17-15 17s-15-7-15-17z" fill={body} />
      <path d="M21 14h3v10c0 4 1 7 3 10-4-2-6-6-6-11z" fill={light} />
      <rect
        x="15"
        y="9"
        width="34"
        height="4"
        rx="2"
        fill={light}
        stroke={shade}
        stroke-width=".8"
      />
      <rect x="19" y="52" width="26" height="10" rx="2" fill="#4a3526" />
      <rect x="25" y="55" width="14" height="4" rx="1" fill={body} />
      <text x="33" y="31" text-anchor="middle" font-size="15" font-weight="700" fill="#33230a">
        {place}
      </text>
    </svg>
  );
}
