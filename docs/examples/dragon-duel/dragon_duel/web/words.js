/** What the app says about Dragon Duel, in its status line, log, hints and tips. */

const a = (value) => `${value === 8 ? "an" : "a"} ${value}`;

export function targetOf({ enemy, defender }, view) {
  const { you, whose } = view.seats[enemy];
  return `${you ? "your" : whose} ${defender ?? "empty lair"}`;
}

export function asking({ moves }) {
  const can = (action) => moves.some((move) => move.action === action);
  if (can("play")) return can("attack") ? "Play a dragon, or attack with one" : "Play a dragon";
  if (can("attack")) return "Attack, or end your turn";
  return moves.length ? "End your turn" : undefined;
}

export function describeMove(move, view) {
  if (move.action === "end_turn") return "End your turn";
  if (move.action === "play") return `Play the ${move.dragon}`;
  return `Attack ${targetOf(move, view)} with your ${move.dragon}${move.boost ? ", at +3" : ""}`;
}

export function describeEvent(event, view) {
  const { who } = view.seats[event.seat];
  if (event.kind === "played") return `${who} played ${a(event.dragon)}.`;
  if (event.kind !== "attacked") return undefined;
  const attacker = `${a(event.dragon)}${event.boost ? " at +3" : ""}`;
  const outcome = { won: "won", tied: "both fell", lost: "lost" }[event.outcome];
  return `${who} attacked ${targetOf(event, view)} with ${attacker}, and ${outcome}.`;
}

export const describeEnd = () => "The last round is over, and the most tokens win.";

export function lesson({ moves, board }) {
  if (moves.some((move) => move.action === "attack")) {
    const text = `Choose a dragon in your lair, and then its target. The higher value wins, and a winning attack earns 2 tokens. Race to ${board.goal}.`;
    return { id: "attack", title: "Attacking", text };
  }
  const text =
    "Choose a dragon from your hand, and play it. Your lair holds three, and they can attack at once.";
  return { id: "play", title: "Playing a dragon", text };
}

export const score = (seat, view) => view.board.players[seat].tokens;
export const scoreLabel = "Tokens";
