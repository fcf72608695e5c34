// Dragonheart's rules for Colyseus. Decks stay in plain objects; only what is shown is in the schema.
import { schema } from "@colyseus/schema";

const VALUES = {
  dwarf: [1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3],
  fire_dragon: [2, 3, 3, 4],
  huntress: [1, 1, 1, 2, 2],
  knight: [1, 1, 1, 1, 2],
  petrified_dragon: [2, 2, 2, 2, 2],
  ship: [0, 0, 0, 0, 0, 0],
  sorceress: [1, 1, 2, 2],
  treasure: [1, 1, 2, 2, 3, 3, 4],
  troll: [1, 2, 3],
};
const SLOTS = { dwarf: 4, knight: 2, huntress: 3, ship: 3 };
const TAKES = {
  fire_dragon: ["treasure"],
  sorceress: ["treasure", "petrified_dragon"],
  troll: ["sorceress"],
  knight: ["sorceress", "troll"],
  huntress: ["fire_dragon"],
};
const PICTURES = Object.keys(VALUES);

// A card is one byte, which is the cheapest thing for the schema to send.
const card = (picture, value) => PICTURES.indexOf(picture) * 8 + value;
const worth = (code) => code & 7;
const DECK = PICTURES.flatMap((picture) => VALUES[picture].map((value) => card(picture, value)));

const Space = schema({ count: "uint8", top: "uint8", cards: ["uint8"] });
export const Player = schema({
  handSize: "uint8",
  deckSize: "uint8",
  pileSize: "uint8",
  hand: { array: "uint8", view: true },
  pile: { array: "uint8", view: true },
  score: { type: "uint8", view: true },
  // In the state, the prompt rides in the patch and costs no frame of its own.
  prompt: { type: "string", view: true },
});
export const Board = schema({
  seq: "uint32",
  over: "boolean",
  turn: "uint8",
  dragon: "int8",
  voyages: "uint8",
  lastTurn: "boolean",
  spaces: { map: Space },
  belowShip: ["uint8"],
  players: [Player],
});

const playsCache = new Map();

function plays(picture, held, free) {
  const key = `${picture}${held}/${free}`;
  if (!playsCache.has(key)) {
    const subsets = new Map();
    for (let mask = 1; mask < 1 << held.length; mask++) {
      const values = held.filter((_, index) => mask & (1 << index));
      if (!free || values.length <= free) subsets.set(String(values), values);
    }
    const listed = [...subsets.values()].flatMap((values) =>
      (!free || values.length === free) && TAKES[picture]?.length > 1
        ? TAKES[picture].map((take) => ({ play: picture, values, take }))
        : [{ play: picture, values }],
    );
    playsCache.set(key, listed);
  }
  return playsCache.get(key);
}

export class Dragonheart {
  constructor() {
    this.board = new Board({ seq: 0 });
    for (const picture of PICTURES) this.board.spaces.set(picture, new Space());
    this.board.players.push(new Player(), new Player());
  }

  deal() {
    const { board } = this;
    this.laid = Object.fromEntries(PICTURES.map((picture) => [picture, []]));
    for (const picture of PICTURES) this.clear(picture);
    board.belowShip.clear();
    board.assign({ over: false, dragon: -1, voyages: 0, lastTurn: false });
    this.decks = [shuffled(DECK), shuffled(DECK)];
    this.n = [1, 1];
    board.players.forEach((player, seat) => {
      player.hand.clear();
      player.pile.clear();
      player.assign({ score: 0, pileSize: 0, prompt: "" });
      this.draw(seat);
    });
    this.ask(Math.random() < 0.5 ? 0 : 1);
  }

  /** The listed move that a client named, if it is that seat's to make. */
  find(seat, { n, move }) {
    if (this.board.over || seat !== this.board.turn || n !== this.n[seat]) return undefined;
    return this.moves.find(
      ({ play, take, values }) =>
        play === move.play &&
        take === move.take &&
        values.length === move.values.length &&
        values.every((value, index) => value === move.values[index]),
    );
  }

  play(seat, { play: picture, values, take }) {
    const { board } = this;
    const player = board.players[seat];
    const [laid, space, slots] = [this.laid[picture], board.spaces.get(picture), SLOTS[picture]];
    for (const value of values) {
      player.hand.splice(player.hand.indexOf(card(picture, value)), 1);
      laid.push(card(picture, value));
    }
    const fires = !slots || laid.length === slots;
    if (!slots) [space.count, space.top] = [laid.length, values.at(-1)];
    else if (!fires) space.cards.push(...values);
    if (fires && TAKES[picture]) this.take(seat, take ?? TAKES[picture][0]);
    if (fires && slots) this.clearSlots(player, picture);
    this.draw(seat);
    this.n[seat]++;
    player.prompt = "";
    if (board.lastTurn) board.over = true;
    else if (board.voyages >= 3 || !this.decks[seat].length) board.lastTurn = true;
    this.ask(1 - seat);
  }

  take(seat, source) {
    const { board } = this;
    const cards = this.clear(source);
    collect(board.players[seat], cards);
    if (source !== "petrified_dragon" || !cards.length || board.dragon === seat) return;
    const loser = board.players[1 - seat];
    if (loser.hand.length > 5) {
      this.decks[1 - seat].push(...loser.hand.splice(Math.floor(Math.random() * 6), 1));
      [loser.handSize, loser.deckSize] = [5, loser.deckSize + 1];
    }
    board.dragon = seat;
  }

  clearSlots(player, picture) {
    const { board } = this;
    const cards = this.clear(picture);
    if (picture === "dwarf") collect(player, cards);
    else if (picture !== "ship") board.belowShip.push(...cards);
    else {
      collect(player, [...board.belowShip]);
      board.belowShip.clear();
      board.voyages++;
    }
  }

  clear(picture) {
    const space = this.board.spaces.get(picture);
    if (SLOTS[picture]) space.cards.clear();
    else space.count = space.top = 0;
    return this.laid[picture].splice(0);
  }

  draw(seat) {
    const [player, deck] = [this.board.players[seat], this.decks[seat]];
    const full = this.board.dragon === seat ? 6 : 5;
    while (deck.length && player.hand.length < full) player.hand.push(deck.pop());
    [player.handSize, player.deckSize] = [player.hand.length, deck.length];
  }

  ask(seat) {
    const { board } = this;
    board.seq++;
    if (board.over) return;
    const held = new Map();
    for (const code of board.players[seat].hand.toArray().sort((a, b) => a - b)) {
      const picture = PICTURES[code >> 3];
      held.set(picture, [...(held.get(picture) ?? []), worth(code)]);
    }
    this.moves = [];
    for (const [picture, values] of held) {
      const free = SLOTS[picture] ? SLOTS[picture] - this.laid[picture].length : 0;
      this.moves.push(...plays(picture, values, free));
    }
    board.turn = seat;
    board.players[seat].prompt = JSON.stringify({ n: this.n[seat], moves: this.moves });
  }
}

function collect(player, cards) {
  if (!cards.length) return;
  player.pile.push(...cards);
  player.pileSize += cards.length;
  player.score += cards.reduce((sum, code) => sum + worth(code), 0);
}

function shuffled(cards) {
  const deck = [...cards];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}
