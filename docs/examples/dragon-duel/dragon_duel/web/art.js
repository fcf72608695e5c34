/** The ten dragons, as SVG. They are one drawing, which grows and changes colour with its value. */

/** Each has a name, then the colours of its sky, its hide and its trim. */
const DRAGONS = {
  1: ["Whelp", "#ffe3a8", "#5fae4e", "#f6f0b8"],
  2: ["Scout", "#c8ecf2", "#1f9aa0", "#f4f7cf"],
  3: ["Seeker", "#fbd7e4", "#c2548a", "#ffe9c7"],
  4: ["Warden", "#dfe8c4", "#6f7f3a", "#efe3b0"],
  5: ["Bulwark", "#d9dde6", "#66748c", "#e9edf2"],
  6: ["Prowler", "#f9c784", "#b85a1e", "#ffe7ad"],
  7: ["Tempest", "#27406e", "#4f97e8", "#e2f3ff"],
  8: ["Ravager", "#4a1622", "#dc4a36", "#ffd38a"],
  9: ["Elder", "#271c4d", "#9672dc", "#f1e4ff"],
  10: ["Tyrant", "#1c1a24", "#e0a52e", "#fff3c9"],
};
const INK = "#1d1424";

const HORNS = {
  nubs: "M41 46Q33 41 33 33Q42 35 48 43Z",
  swept: "M38 50Q22 45 17 29Q30 39 47 42ZM46 43Q37 36 36 24Q44 35 54 42Z",
  curled: "M49 43C42 26 18 30 19 48C20 59 30 63 36 58C28 57 25 50 28 45C31 40 37 43 39 49Z",
  antlers: "M39 49Q20 43 12 24L24 34L23 21L31 38L47 42ZM46 43Q36 33 37 15L42 27L47 19L47 33L55 42Z",
};

export const nameOf = (value) => DRAGONS[value][0];

function head(value, hide, trim) {
  const gape = value > 5 ? (value - 4) * 3.5 : 0;
  const horns =
    value < 3 ? "nubs" : value === 4 || value === 5 ? "curled" : value > 8 ? "antlers" : "swept";
  const eye =
    value < 4
      ? `<circle cx="55" cy="53" r="5.2" fill="#fff"/><circle cx="56.4" cy="53.2" r="3.2" fill="${INK}"/>
         <circle cx="57.4" cy="51.8" r="1.1" fill="#fff"/>`
      : `<path d="M49 50L62 54Q53 60 49 50Z" fill="#fffbe0"/><path d="M55.5 52v4.5" stroke="${INK}" stroke-width="2"/>
         <path d="M47 49L64 54" stroke="${INK}" stroke-width="1.8" stroke-linecap="round"/>`;
  const fire = `<path d="M62 67Q86 66 104 62L98 71L110 76L99 80L105 93Q84 76 62 67Z" fill="#ff8a2b"/>
    <path d="M66 68Q86 69 97 69L92 74L97 83Q82 73 66 68Z" fill="#ffe58a"/>`;
  return `
    <path d="M36 56L22 60L31 65L24 74L41 70Z" fill="${trim}" opacity=".85"/>
    ${value > 7 ? fire : ""}
    <g transform="rotate(${gape} 50 66)">
      <path d="M70 66l2-4 2 4zM77 66l2-4 2 4z" fill="#fff"/>
      <path d="M40 62H60L84 65Q84 71 77 72L60 75L52 81L51 76Q41 74 40 62Z" fill="${hide}"/>
      <path d="M40 62H60L84 65Q84 71 77 72L60 75L52 81L51 76Q41 74 40 62Z" fill="${INK}" opacity=".2"/>
    </g>
    <path d="M67 64l2.5 5 2.5-5zM80 64l2.5 6 2.5-6z" fill="#fff"/>
    <path d="M33 60C31 48 42 40 54 42C61 43 63 49 69 51L81 53Q85 48 89 53Q93 60 88 65H60Q56 65 54 63Q54 72 45 71Q35 69 33 60Z" fill="${hide}"/>
    <path d="M54 42C61 43 63 49 69 51L81 53L69 54Q60 47 50 45Z" fill="#fff" opacity=".3"/>
    <path d="M84 56l2.5 1.5" stroke="${INK}" stroke-width="2" stroke-linecap="round"/>
    <path d="${HORNS[horns]}" fill="${trim}" stroke="${INK}" stroke-opacity=".35" stroke-linejoin="round"/>
    ${eye}`;
}

/** A dragon without its sky, standing on the lower edge of a box of 100 by 130. */
export function dragon(value) {
  const [, , hide, trim] = DRAGONS[value];
  const wing = "M34 132L-14 118Q-2 108-12 94Q2 88-4 72Q8 72 10 52Q18 84 40 100Z";
  const shell = `<path d="M12 108l11 9 10-12 12 12 11-12 11 12 12-10Q82 126 72 134H18Q9 124 12 108Z"
    fill="#fffaf0" stroke="${INK}" stroke-opacity=".3"/>`;
  return `<g transform="translate(48 130) scale(${0.8 + value * 0.022}) translate(-50 -130)">
    ${
      value > 1
        ? `<path d="${wing}" fill="${hide}"/><path d="${wing}" fill="${INK}" opacity=".35"/>
    <path d="M10 54L-10 94M10 54L6 122M10 54Q18 84 40 100" fill="none" stroke="${hide}" stroke-width="2.5"/>`
        : ""
    }
    <path d="M35 72L24 81L33 85L20 91L28 97L14 105L22 110L10 120L24 124Z" fill="${trim}" opacity=".85"/>
    <path d="M20 132C14 108 34 96 34 78L35 58L58 68C54 86 74 98 72 132Z" fill="${hide}"/>
    <path d="M47 72C44 92 56 102 52 132H72C74 98 54 86 58 70Z" fill="${trim}"/>
    <path d="M47 85l11-2M49 94l13-3M52 103l15-3M53 112l17-2M53 122l19-1M31 104q3 5 7 0M36 113q3 5 7 0M26 115q3 5 7 0"
      fill="none" stroke="${INK}" stroke-opacity=".28" stroke-width="1.4" stroke-linecap="round"/>
    ${head(value, hide, trim)}
    ${value === 1 ? shell : ""}
  </g>`;
}

/** The picture on a card. */
export function portrait(value) {
  const [, sky, hide] = DRAGONS[value];
  return `<svg viewBox="0 0 100 130" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
    <path d="M0 0h100v130H0z" fill="${sky}"/>
    <g fill="#fff" opacity="${value > 6 ? 0.1 : 0.35}"><circle cx="60" cy="56" r="44"/><circle cx="60" cy="56" r="31"/></g>
    <path d="M0 112l22-14 30 14 32-20 16 12v26H0z" fill="${hide}" opacity=".3"/>
    ${dragon(value)}
  </svg>`;
}
