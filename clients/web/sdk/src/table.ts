import type { Api } from "./api.js";
import { ChatLog, type ChatOptions } from "./chat.js";
import { checkDeal, type DealCheck, type Witness } from "./deal.js";
import { Refusal, refused } from "./errors.js";
import { fetchReplay } from "./fetch-replay.js";
import type * as wire from "./generated/protocol.js";
import { ignore, type Link } from "./link.js";
import { randomText } from "./randomness.js";
import type { Fields } from "./socket.js";
import {
  type AnyGame,
  applyPatch,
  type EventOf,
  fromSnapshot,
  isOver,
  type PromptOf,
  type Shapes,
  type TableState,
} from "./state.js";
import { TableRequests } from "./table-requests.js";
import { type Turn, TurnEvents } from "./turn-events.js";

export interface TableOptions {
  /** Pass the ready check of a table that a person made, without asking. True by default. */
  autoReady?: boolean;
  /** Whether to pass, without asking, the ready check of a table that the queue or a tournament made. */
  readyWhenMatched?(table: string, shown: wire.Public): boolean;
  /** Check the deal when a match finishes. True by default. */
  checkDeals?: boolean;
}

export interface WatchOptions {
  /**
   * With `spectator`, even a seated user gets the spectators' view, and the table's delay. With
   * `open`, one of the table's casters gets that view and all the `hands`.
   */
  view?: "spectator" | "open";
}

/** What a table needs of its client. */
export interface TableHost {
  link: Link;
  api: Api;
  options: TableOptions;
  open<Game extends Shapes>(table: string): Promise<Table<Game>>;
  unwatch(table: string): Promise<void>;
}

/** `resume` is a snapshot whose events are exactly those missed; `snapshot` has the most recent. */
export type Source = "patch" | "resume" | "snapshot";

/** The id of each standing answer that a seat has left, by its question's. */
type Standing = wire.StandingChanged["answers"];

export interface TableEvents<Game extends Shapes> {
  change: [state: TableState<Game>, previous: TableState<Game>, source: Source];
  events: [events: readonly EventOf<Game>[], source: Source];
  /** Null when nobody is holding the game up any more. */
  absence: [absence: wire.Absence | null];
  standing: [answers: Standing];
  presence: [presence: wire.Presence];
  chat: [line: wire.Said];
  rematch: [offer: wire.RematchOffered];
  deal: [check: DealCheck];
  /** The table gets no more frames: it was unwatched or is gone, or the client closed. */
  close: [reason: Error];
}

export type Chooser<Game extends Shapes> = (
  prompt: PromptOf<Game>,
  state: TableState<Game>,
  turn: Turn<Game>,
) => Game["move"] | Promise<Game["move"]>;

const LOG_LENGTH = 500;

/** A watched table. Get one from `Client.create`, `join`, `watch` or the `matched` event. */
export class Table<Game extends Shapes = AnyGame> extends TableRequests<Game, TableEvents<Game>> {
  readonly id: string;
  state: TableState<Game>;
  /** The most recent events, oldest first. Like the state, it is replaced and never changed. */
  log: readonly EventOf<Game>[];
  readonly chatLog: ChatLog;
  /** Who is holding the game up, and what may be claimed from when. */
  absence: wire.Absence | null = null;
  standing: Standing;
  presence: wire.Presence | null = null;
  rematchOffer: wire.RematchOffered | null = null;
  /** The check of the deal, once the match has finished and it has been made. */
  deal: DealCheck | null = null;
  /** A private table's invite, if this client made the table or joined with it. */
  invite: string | undefined;
  closed: Error | null = null;
  /** The entropy sent before the deal. Add what an earlier page sent, and `verify` accepts it. */
  readonly entropy = new Set<string>();
  /** @internal Settles when the `ready` that was sent unasked has been answered. */
  readying: Promise<void> | null = null;
  private readonly seen: Pick<Witness, "seedHash" | "late">;
  private ownEntropy = randomText();
  private entropyAccepted = false;
  private resuming = false;
  private joining = 0;
  private checking?: Promise<DealCheck>;

  /** @internal */
  constructor(
    protected readonly host: TableHost,
    snapshot: wire.Snapshot,
    /** The view that was asked for. Sitting down ends it. */
    public view?: WatchOptions["view"],
  ) {
    super();
    this.id = snapshot.table;
    this.state = fromSnapshot(snapshot);
    this.log = this.state.events;
    this.standing = snapshot.standing ?? {};
    this.seen = { seedHash: snapshot.public.seed_hash, late: isOver(this.state) };
    this.chatLog = new ChatLog(host.link, this.id, (line) => this.emit("chat", line));
    this.react();
    this.chatLog.catchUp(snapshot.seat);
  }

  /** The private views that this viewer has, by seat: their own, or in the open view all. */
  get hands(): Readonly<Partial<Record<number, Game["private"]>>> {
    const { seat, private: seen } = this.state;
    if (this.view === "open") return seen ?? {};
    return seat === null || seen === null ? {} : { [seat]: seen };
  }

  /** Ask the server whether this table has had every update that its view may have. */
  async isCurrent(): Promise<boolean> {
    const last = (await this.host.link.request("ping", {})).seqs?.[this.id];
    return last !== undefined && !this.closed && this.state.seq >= last;
  }

  /** Pass the ready check, and add entropy to the shuffle. */
  async ready(entropy = this.ownEntropy): Promise<void> {
    this.noteEntropy(entropy);
    await this.host.link.request("ready", { table: this.id, entropy });
    // Once the game has started, `ok` may also mean that this came too late and did nothing.
    this.entropyAccepted ||= entropy !== "" && this.state.public.status === "waiting";
  }

  /** Take a seat, or before the start move to another. */
  sit(fields: Omit<Fields<"join">, "table"> = {}): Promise<number | null> {
    return this.sitBy((request) => this.host.link.request("join", request), fields);
  }

  /** @internal As `sit`, by any request that does what `join` does. */
  async sitBy(
    send: (request: Fields<"join">) => Promise<{ seat: number | null }>,
    fields: Omit<Fields<"join">, "table"> = {},
  ): Promise<number | null> {
    if (this.view) {
      this.view = undefined;
      this.resume();
    }
    const entropy = fields.entropy ?? this.ownEntropy;
    const invite = fields.invite ?? this.invite;
    const newcomer = this.state.seat === null && this.state.public.status === "waiting";
    this.noteEntropy(entropy);
    const request = { ...fields, table: this.id, invite, entropy };
    this.joining += 1;
    const reply = await send(request).finally(() => this.joining--);
    this.entropyAccepted ||= entropy !== "" && newcomer;
    this.invite = invite;
    return reply.seat;
  }

  /** The seats that `sit` would give you now. It is refused for the same reasons as `sit`. */
  async mayJoin(): Promise<number[]> {
    const fields = { table: this.id, invite: this.invite };
    return (await this.host.link.request("may_join", fields)).seats;
  }

  /** What you brought to your seat, in a game that takes a loadout. */
  async loadout(): Promise<Record<string, unknown> | undefined> {
    const fields = { table: this.id, invite: this.invite };
    return (await this.host.link.request("may_join", fields)).loadout;
  }

  /** As the host of a private table, get its invite on a device that did not make it. */
  async getInvite(): Promise<string> {
    this.invite = (await this.host.link.request("get_invite", { table: this.id })).invite;
    return this.invite;
  }

  async chat(text: string, options?: ChatOptions): Promise<void> {
    await this.chatLog.say(text, options);
  }

  async rematch(): Promise<Table<Game>> {
    const ask = (sit?: false) => this.host.link.request("rematch", { table: this.id, sit });
    // The last to sit down starts the deal, so each sees the seed hash first and joins.
    const reply = await ask(false).catch((error) => {
      // A server of release 0.1.0 does not know `sit`.
      if (refused(error, "bad_request")) return ask();
      throw error;
    });
    const next = await this.host.open<Game>(reply.table);
    next.invite ??= reply.invite;
    if (reply.seat === null) await next.sit();
    return next;
  }

  async unwatch(): Promise<void> {
    // Once it is closed, the id may belong to another `Table`.
    if (!this.closed) await this.host.unwatch(this.id);
  }

  /** The first state, from the present one on, that passes `test`. */
  async until(test: (state: TableState<Game>) => unknown): Promise<TableState<Game>> {
    if (test(this.state)) return this.state;
    if (this.closed) throw this.closed;
    const stops: (() => void)[] = [];
    return new Promise<TableState<Game>>((resolve, reject) => {
      stops.push(this.on("change", (state) => test(state) && resolve(state)));
      stops.push(this.on("close", reject));
    }).finally(() => {
      for (const stop of stops) stop();
    });
  }

  /** Answer every prompt with `choose` until the match ends, and return the last state. */
  async play(choose: Chooser<Game>): Promise<TableState<Game>> {
    const events = new TurnEvents<Game>(
      this.state.public.board ? 0 : this.state.seq,
      async (since, until) => {
        if (!this.host.link.features.includes("recap")) {
          throw new Refusal("bad_request", "this server has no recap");
        }
        return this.recapPages({ since, until, skip_undone: true });
      },
    );
    const stop = this.on("change", (state, _, source) => {
      if (source === "patch") events.hearPatch(state.seq, state.events);
    });
    return this.answerPrompts(choose, events).finally(stop);
  }

  private async answerPrompts(
    choose: Chooser<Game>,
    events: TurnEvents<Game>,
  ): Promise<TableState<Game>> {
    let answered = 0;
    for (;;) {
      await this.until((state) => isOver(state) || (state.prompt && state.prompt.n > answered));
      const { state } = this;
      if (isOver(state)) return state;
      if (!state.prompt) continue;
      const turn = await events.take(state.seq);
      try {
        await this.move(await choose(state.prompt, state, turn), state.prompt.n);
        answered = state.prompt.n;
      } catch (error) {
        // A clock may close a prompt, and another seat's move may change what it offers.
        const replaced = this.state.prompt !== state.prompt;
        if (refused(error, "stale_prompt", "not_your_turn")) {
          await this.until(({ prompt }) => prompt !== state.prompt);
        } else if (!(replaced && refused(error, "illegal_move"))) throw error;
      }
    }
  }

  /** Have `verify` use the seed hash that an earlier page saw before the end. */
  recall(seedHash: string): void {
    Object.assign(this.seen, { seedHash, late: false });
  }

  /** Wait for the end, and check the deal. With a spectator delay, that waits for the replay. */
  verify(): Promise<DealCheck> {
    this.checking ??= this.until(isOver).then(async ({ public: { result, status, delay_ms } }) => {
      const replay =
        status === "finished" ? await fetchReplay(this.host.api, this, delay_ms) : null;
      const sent = { entropy: [...this.entropy], accepted: this.entropyAccepted };
      const seated = this.state.seat !== null;
      const revealed = result ?? { secret: "", digest: "" };
      const check = checkDeal({ ...this.seen, ...sent, seated, result: revealed }, replay);
      if (!replay) this.checking = undefined;
      this.deal = check;
      this.emit("deal", check);
      return check;
    });
    return this.checking;
  }

  /** @internal */
  receive(frame: TableFrame): void {
    if (frame.type === "snapshot") {
      this.resuming = false;
      // Only the answer to a `join` repeats events; any other snapshot has those that were missed.
      const events = this.joining || frame.seq > this.state.seq ? frame.events : [];
      this.advance(fromSnapshot({ ...frame, events }), this.joining ? "snapshot" : "resume");
      this.noteStanding(frame.standing ?? {});
      this.chatLog.catchUp(frame.seat);
    } else if (frame.type === "patch") {
      if (this.resuming || frame.seq <= this.state.seq) return;
      if (frame.seq === this.state.seq + 1) this.advance(applyPatch(this.state, frame), "patch");
      else this.resume();
    } else if (frame.type === "absence") {
      this.noteAbsence(frame.seats.length && !isOver(this.state) ? frame : null);
    } else if (frame.type === "standing") {
      this.noteStanding(frame.answers);
    } else if (frame.type === "presence") {
      this.presence = frame;
      this.emit("presence", frame);
    } else if (frame.type === "rematch") {
      this.rematchOffer = frame;
      this.emit("rematch", frame);
    } else if (frame.type === "rematch_ended") {
      if (frame.reason !== "accepted") this.rematchOffer = null;
    } else if (frame.type === "chat_missed") this.chatLog.catchUp();
    else this.chatLog.hear(frame);
  }

  /** @internal Ask for a snapshot with what was missed. Patches are ignored until it comes. */
  resume(): void {
    this.resuming = true;
    const fields = { table: this.id, since: this.state.seq, view: this.view };
    this.host.link.request("watch", fields, true).catch((error) => {
      if (error instanceof Refusal) this.end(error);
    });
  }

  /** @internal */
  end(reason: Error): void {
    if (this.closed) return;
    this.closed = reason;
    this.emit("close", reason);
  }

  private advance(state: TableState<Game>, source: Source): void {
    const previous = this.state;
    this.state = state;
    if (source === "snapshot") this.log = state.events;
    else if (state.events.length) this.log = [...this.log, ...state.events].slice(-LOG_LENGTH);
    if (source !== "patch" || isOver(state)) this.noteAbsence(null);
    this.react();
    this.emit("change", state, previous, source);
    if (state.events.length) this.emit("events", state.events, source);
  }

  private noteAbsence(absence: wire.Absence | null): void {
    if (absence === this.absence) return;
    this.absence = absence;
    this.emit("absence", absence);
  }

  private noteStanding(answers: Standing): void {
    this.standing = answers;
    this.emit("standing", answers);
  }

  /** Send entropy before the deal, and check the deal at the end, without being asked. */
  private react(): void {
    const { autoReady = true, checkDeals = true, readyWhenMatched } = this.host.options;
    const { status, ready_check, creator } = this.state.public;
    if (status === "finished" && checkDeals && !this.deal) this.verify().catch(ignore);
    const passes = creator
      ? autoReady
      : (readyWhenMatched?.(this.id, this.state.public as wire.Public) ?? true);
    if (this.state.seat === null || this.isReady()) this.readying = null;
    else if (status === "waiting" && !this.readying && (passes || !ready_check)) {
      this.readying = this.ready().catch(ignore);
    }
  }

  /** A seat's last entropy is the one that counts, so later requests repeat this one. */
  private noteEntropy(entropy: string): void {
    if (!entropy || this.state.public.status !== "waiting") return;
    this.ownEntropy = entropy;
    this.entropy.add(entropy);
  }

  private isReady(): boolean {
    const { seat, public: table } = this.state;
    return seat !== null && table.seats[seat]?.ready === true;
  }
}

export type TableFrame = wire.Pushes[
  | "snapshot"
  | "patch"
  | "absence"
  | "standing"
  | "presence"
  | "chat"
  | "chat_missed"
  | "rematch"
  | "rematch_ended"];
