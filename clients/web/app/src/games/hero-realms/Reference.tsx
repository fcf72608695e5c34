import { EMBLEMS, Glyph } from "./art";
import { Defense, Pip, Trigger } from "./Card";
import type { GameView } from "./model";
import { sharing } from "./words";

const FORMATS = {
  "free-for-all": "Attack anyone. The last player standing wins.",
  "hunter-first-blood":
    "Attack only the next player, and the champions of both neighbours. The first to defeat their prey wins.",
  "hunter-last-standing":
    "Attack only the next player, and the champions of both neighbours. A defeated prey earns 10 health and a card. The last player standing wins.",
  hydra: "Teammates play at once, and see each other’s hands. The team left standing wins.",
  emperor:
    "Teammates play at once. An emperor may attack any enemy, and a commander the one opposite. Defeat the enemy emperor to win.",
};

const FACTIONS = [
  ["imperial", "Imperial", "heals"],
  ["guild", "Guild", "makes gold and stuns"],
  ["necros", "Necros", "sacrifices weak cards"],
  ["wild", "Wild", "draws and forces discards"],
] as const;

export function Reference({ view }: { view: GameView }) {
  const sample = { name: "", type: "action", cost: 0, faction: "imperial" } as const;
  const legend = [
    [<Pip key="gold" of="gold" amount={2} />, "Gold buys cards. A card’s price is in its corner."],
    [<Pip key="combat" of="combat" amount={3} />, "Combat takes health, or stuns champions."],
    [<Pip key="health" of="health" amount={4} />, "Health heals you, with no upper limit."],
    [
      <Defense key="plain" face={{ defense: 4 }} />,
      "A champion stays until this much combat stuns it.",
    ],
    [
      <Defense key="guard" face={{ defense: 5, guard: true }} />,
      "Guards shield their owner and other champions.",
    ],
    [<Trigger key="expend" name="expend" face={sample} />, "Use once in each of your turns."],
    [
      <Trigger key="ally" name="ally" face={sample} />,
      "Needs another card of its faction in play.",
    ],
    [
      <Trigger key="sacrifice" name="sacrifice" face={sample} />,
      "Use once, and lose the card for good.",
    ],
  ] as const;
  return (
    <div class="hr-reference">
      <div class="prose">
        <h3>The goal</h3>
        <p>
          Bring your opponents’ health to zero. {FORMATS[view.options.format ?? "free-for-all"]}{" "}
          {sharing(view)} After round {view.board.max_rounds}, the most health wins.
        </p>
        <h3>Your turn, in any order</h3>
        <ul>
          <li>
            <b>Play</b> cards from your hand, for free.
          </li>
          <li>
            <b>Use</b> the abilities of your cards in play.
          </li>
          <li>
            <b>Buy</b> cards. They join your deck at its next shuffle.
          </li>
          <li>
            <b>Attack</b> players and champions.
          </li>
        </ul>
        <p>Then your pools empty, all but your champions is discarded, and you draw five cards.</p>
        <p>
          <b>Play all</b> plays your hand and what it draws, and uses your abilities. It stops to
          ask you each question. It leaves to you stuns, preparing, Sacrifice abilities, and
          whatever puts a card on your deck or a purchase in your hand.
        </p>
      </div>
      <dl>
        {legend.map(([symbol, text]) => (
          <div key={text}>
            <dt>{symbol}</dt>
            <dd>{text}</dd>
          </div>
        ))}
        {FACTIONS.map(([id, name, text]) => (
          <div key={id}>
            <dt>
              <span class={`hr-faction hr-tint-${id}`}>
                <Glyph shape={EMBLEMS[id]} /> {name}
              </span>
            </dt>
            <dd>This faction {text}.</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
