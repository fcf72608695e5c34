// Generated from protocol/spec/ by `npm run generate`. Do not edit.

/**
 * Each request, by its type.
 */
export interface Requests {
  hello: HelloRequest;
  rename: RenameRequest;
  register: RegisterRequest;
  login: LoginRequest;
  logout: LogoutRequest;
  change_password: ChangePasswordRequest;
  delete_account: DeleteAccountRequest;
  transfer_code: TransferCodeRequest;
  redeem: RedeemRequest;
  bot_token: BotTokenRequest;
  revoke_bot: RevokeBotRequest;
  list_bots: ListBotsRequest;
  chat: ChatRequest;
  mute: MuteRequest;
  ping: PingRequest;
  create: CreateRequest;
  online: OnlineRequest;
  lobby: LobbyRequest;
  queue: QueueRequest;
  unqueue: UnqueueRequest;
  join: JoinRequest;
  ready: ReadyRequest;
  add_bot: AddBotRequest;
  kick: KickRequest;
  watch: WatchRequest;
  unwatch: UnwatchRequest;
  move: MoveRequest;
  undo: UndoRequest;
  hint: HintRequest;
  pause: PauseRequest;
  hand_over: HandOverRequest;
  reclaim: ReclaimRequest;
  resign: ResignRequest;
  rematch: RematchRequest;
  tv: TvRequest;
}
/**
 * Say who you are. Without a token it makes a guest, for which `pass_code` may be needed.
 */
export interface HelloRequest {
  type: "hello";
  id: number;
  name?: string | null;
  token?: string | null;
  pass_code?: string | null;
}
/**
 * As a guest, change your name. Tables at which you already sit keep the old one.
 */
export interface RenameRequest {
  type: "rename";
  id: number;
  name: string;
}
/**
 * Turn your guest into a registered user, with the same id, tokens and history.
 */
export interface RegisterRequest {
  type: "register";
  id: number;
  name: string;
  password: string;
}
/**
 * Get a new token for a registered user. It needs no `hello`, and changes no socket's user.
 */
export interface LoginRequest {
  type: "login";
  id: number;
  name: string;
  password: string;
}
/**
 * Revoke this socket's token, or all of yours. Their sockets close with 4001.
 */
export interface LogoutRequest {
  type: "logout";
  id: number;
  everywhere?: boolean;
}
/**
 * Set a new password, and revoke all your tokens but this socket's.
 */
export interface ChangePasswordRequest {
  type: "change_password";
  id: number;
  password: string;
  new_password: string;
}
/**
 * Resign your tables and delete your account and its bots. A guest needs no password.
 */
export interface DeleteAccountRequest {
  type: "delete_account";
  id: number;
  password?: string | null;
}
/**
 * Get a one-time code that carries your identity to another device.
 */
export interface TransferCodeRequest {
  type: "transfer_code";
  id: number;
}
/**
 * Exchange a one-time code for a token. It needs no `hello`, and changes no socket's user.
 */
export interface RedeemRequest {
  type: "redeem";
  id: number;
  code: string;
}
/**
 * As a registered user, make a bot account, or replace the token of one of yours.
 */
export interface BotTokenRequest {
  type: "bot_token";
  id: number;
  name: string;
}
/**
 * Revoke the token of one of your bot accounts.
 */
export interface RevokeBotRequest {
  type: "revoke_bot";
  id: number;
  name: string;
}
/**
 * List your bot accounts.
 */
export interface ListBotsRequest {
  type: "list_bots";
  id: number;
}
/**
 * Say something at a table that this socket watches.
 */
export interface ChatRequest {
  type: "chat";
  id: number;
  table: string;
  text: string;
}
/**
 * Hide a user's chat from you, or with `false` show it again.
 */
export interface MuteRequest {
  type: "mute";
  id: number;
  user: string;
  muted?: boolean;
}
/**
 * Check the link and read the server's time.
 */
export interface PingRequest {
  type: "ping";
  id: number;
}
/**
 * Make a table and watch it. `reserved` maps seats to registered names or user ids.
 */
export interface CreateRequest {
  type: "create";
  id: number;
  game: string;
  seats: number;
  options?: {
    [k: string]: unknown;
  } | null;
  clock?: Clock | null;
  private?: boolean;
  delay_ms?: number;
  ready_check?: boolean;
  key?: string | null;
  rated?: boolean;
  sit?: boolean;
  reserved?: {
    [k: string]: string;
  } | null;
}
/**
 * A seat gets `turn_ms` for each run of consecutive decisions, and then spends `bank_ms`.
 */
export interface Clock {
  turn_ms: number;
  bank_ms: number;
}
/**
 * Ask which of these users are connected.
 */
export interface OnlineRequest {
  type: "online";
  id: number;
  users: string[];
}
/**
 * Get the lobby feed now and whenever it changes, or with `false` stop it.
 */
export interface LobbyRequest {
  type: "lobby";
  id: number;
  follow?: boolean;
}
/**
 * Ask for a match. `allow_bots` admits bot accounts; `fill_after_ms` asks for house bots.
 */
export interface QueueRequest {
  type: "queue";
  id: number;
  game: string;
  seats: number;
  options?: {
    [k: string]: unknown;
  } | null;
  allow_bots?: boolean;
  fill_after_ms?: number | null;
  fill_level?: "easy" | "hard" | "normal";
}
/**
 * Cancel your ticket.
 */
export interface UnqueueRequest {
  type: "unqueue";
  id: number;
}
/**
 * Take a seat and watch. With `seat` or `team`, a seated user moves, before the start.
 */
export interface JoinRequest {
  type: "join";
  id: number;
  table: string;
  invite?: string | null;
  entropy?: string | null;
  seat?: number | null;
  team?: number | null;
}
/**
 * Pass the ready check, and add entropy to the shuffle. After the start it does nothing.
 */
export interface ReadyRequest {
  type: "ready";
  id: number;
  table: string;
  entropy?: string | null;
}
/**
 * As the creator, seat a bot.
 */
export interface AddBotRequest {
  type: "add_bot";
  id: number;
  table: string;
  level?: "easy" | "hard" | "normal";
  key?: string | null;
  seat?: number | null;
}
/**
 * As the creator, before the start, empty a seat. Its user cannot join again.
 */
export interface KickRequest {
  type: "kick";
  id: number;
  table: string;
  seat: number;
}
/**
 * Get a snapshot, with the events after `since`, and then patches.
 */
export interface WatchRequest {
  type: "watch";
  id: number;
  table: string;
  since?: number | null;
}
/**
 * Stop this socket's messages about a table.
 */
export interface UnwatchRequest {
  type: "unwatch";
  id: number;
  table: string;
}
/**
 * Answer prompt `n` with one of its moves. Sending it again is always safe.
 */
export interface MoveRequest {
  type: "move";
  id: number;
  table: string;
  n: number;
  move: {
    [k: string]: unknown;
  };
}
/**
 * Answer prompt `n` by taking back your last move. Sending it again is always safe.
 */
export interface UndoRequest {
  type: "undo";
  id: number;
  table: string;
  n: number;
}
/**
 * At an unrated table, ask what a bot would play in your place.
 */
export interface HintRequest {
  type: "hint";
  id: number;
  table: string;
}
/**
 * At an unrated table, close every prompt and stop the clocks, or with `false` go on.
 */
export interface PauseRequest {
  type: "pause";
  id: number;
  table: string;
  paused?: boolean;
}
/**
 * As the creator of an unrated table, let a bot stand in for a player who is not connected.
 */
export interface HandOverRequest {
  type: "hand_over";
  id: number;
  table: string;
  seat: number;
  level?: "easy" | "hard" | "normal";
}
/**
 * Take your seat back from a bot that stands in for you, as any accepted move also does.
 */
export interface ReclaimRequest {
  type: "reclaim";
  id: number;
  table: string;
}
/**
 * Give up. Before the start it frees your seat, or aborts the table if you made it.
 */
export interface ResignRequest {
  type: "resign";
  id: number;
  table: string;
}
/**
 * After the end, sit down at and watch the one new table with the same seats and settings.
 *
 * With `sit: false` it only watches. Then `join`, with entropy that follows the `seed_hash`.
 */
export interface RematchRequest {
  type: "rematch";
  id: number;
  table: string;
  sit?: boolean;
}
/**
 * Be told which match a game's TV channel shows, now and when it moves on.
 */
export interface TvRequest {
  type: "tv";
  id: number;
  game: string;
  follow?: boolean;
}
/**
 * The `ok` of each request, by the request's type.
 */
export interface Replies {
  hello: Welcome;
  rename: Account;
  register: Account;
  login: Credentials;
  logout: Done;
  change_password: Done;
  delete_account: Done;
  transfer_code: Code;
  redeem: Credentials;
  bot_token: Credentials;
  revoke_bot: Done;
  list_bots: Bots;
  chat: Done;
  mute: Done;
  ping: Time;
  create: Seated;
  online: Online;
  lobby: Done;
  queue: Done;
  unqueue: Unqueued;
  join: Seated;
  ready: Done;
  add_bot: SeatNumber;
  kick: Done;
  watch: SeatNumber;
  unwatch: Done;
  move: Stored;
  undo: Stored;
  hint: Suggestion;
  pause: Done;
  hand_over: Done;
  reclaim: Done;
  resign: Done;
  rematch: Seated;
  tv: Done;
}
/**
 * `tables` are the user's unfinished ones, and `muted` the users whose chat they hide.
 */
export interface Welcome {
  type: "ok";
  id: number;
  muted: string[];
  server: ServerInfo;
  tables: string[];
  token: string;
  user: User;
}
/**
 * What a client needs to know of a server. `url` is the address to share with others.
 */
export interface ServerInfo {
  features: string[];
  invite_only?: true;
  limits: {
    [k: string]: number;
  };
  protocol: number;
  url?: string;
  version: string;
}
/**
 * A guest has neither flag.
 */
export interface User {
  bot_account?: true;
  id: string;
  name: string;
  registered?: true;
}
/**
 * The user, after the change.
 */
export interface Account {
  type: "ok";
  id: number;
  user: User;
}
/**
 * A new token, to be sent in `hello`.
 */
export interface Credentials {
  type: "ok";
  id: number;
  token: string;
  user: User;
}
/**
 * An `ok` with no further fields.
 */
export interface Done {
  type: "ok";
  id: number;
}
/**
 * A code that `redeem` accepts once, within `expires_ms`.
 */
export interface Code {
  type: "ok";
  id: number;
  code: string;
  expires_ms: number;
}
/**
 * The user's bot accounts that hold a token.
 */
export interface Bots {
  type: "ok";
  id: number;
  bots: User[];
}
/**
 * The server's time, in epoch milliseconds.
 */
export interface Time {
  type: "ok";
  id: number;
  time: number;
}
/**
 * `seat` is null for an organiser. Only the maker of a private table gets `invite`.
 */
export interface Seated {
  type: "ok";
  id: number;
  invite?: string;
  seat: number | null;
  table: string;
}
/**
 * Those of the given users who are connected to any node.
 */
export interface Online {
  type: "ok";
  id: number;
  online: string[];
}
/**
 * `table` is present when the ticket had been matched before it could be cancelled.
 */
export interface Unqueued {
  type: "ok";
  id: number;
  table?: string;
}
/**
 * A seat, or null for a spectator.
 */
export interface SeatNumber {
  type: "ok";
  id: number;
  seat: number | null;
}
/**
 * The `seq` of the entry that holds the move or the undo.
 */
export interface Stored {
  type: "ok";
  id: number;
  seq: number;
}
/**
 * One of the moves of prompt `n`.
 */
export interface Suggestion {
  type: "ok";
  id: number;
  move: {
    [k: string]: unknown;
  };
  n: number;
}
/**
 * Each push, by its type.
 */
export interface Pushes {
  chat: Said;
  lobby: LobbyFeed;
  matched: Matched;
  requeued: Requeued;
  notice: Notice;
  snapshot: Snapshot;
  patch: Patch;
  presence: Presence;
  rematch: RematchOffered;
  tv: Featured;
}
/**
 * A line of chat. Players hear only players, and spectators only spectators.
 */
export interface Said {
  room: "players" | "spectators";
  table: string;
  text: string;
  time: number;
  type: "chat";
  user: User;
}
/**
 * The newest open and running public tables, the queues, and how many users are online.
 */
export interface LobbyFeed {
  online: number;
  queues: QueueCount[];
  tables: Listing[];
  type: "lobby";
}
/**
 * How many users are waiting in one queue.
 */
export interface QueueCount {
  game: string;
  options: {
    [k: string]: unknown;
  };
  seats: number;
  waiting: number;
}
/**
 * A table in a list, as its spectators see it.
 */
export interface Listing {
  clock?: SeatClock;
  created_at: number;
  delay_ms?: number;
  game: string;
  id: string;
  options: {
    [k: string]: unknown;
  };
  private?: true;
  rated?: true;
  reserved?: number[];
  result?: Result;
  seats: {
    [k: string]: Seat;
  };
  size: number;
  status: "aborted" | "finished" | "playing" | "waiting";
}
/**
 * What a seat had left at `Clocks.at`. The turn's time drains first, then the bank.
 */
export interface SeatClock {
  bank_ms: number;
  turn_ms: number;
}
/**
 * How a match ended. `ranks` are places from 1; an aborted match has no winners.
 */
export interface Result {
  digest: string;
  ranks: {
    [k: string]: number;
  };
  reason: string;
  scores: {
    [k: string]: number;
  };
  secret: string;
  winners: number[];
}
/**
 * Who sits in a seat. With both `user` and `bot`, a bot is standing in for that user.
 */
export interface Seat {
  bot?: "easy" | "hard" | "normal";
  bot_account?: true;
  name: string;
  ready?: true;
  registered?: true;
  resigned?: true;
  user?: string;
}
/**
 * The queue seated you. The socket now watches the table, and a snapshot follows.
 */
export interface Matched {
  seat: number;
  table: string;
  type: "matched";
}
/**
 * Someone else failed the ready check at `table`, and your ticket is in its old place.
 */
export interface Requeued {
  table: string;
  type: "requeued";
}
/**
 * An announcement by the operator.
 */
export interface Notice {
  text: string;
  type: "notice";
}
/**
 * Replaces all of a table's state. For a spectator, `seat`, `private` and `prompt` are null.
 */
export interface Snapshot {
  events: {
    [k: string]: unknown;
  }[];
  private: {
    [k: string]: unknown;
  } | null;
  prompt: Prompt | null;
  public: Public;
  seat: number | null;
  seq: number;
  table: string;
  type: "snapshot";
}
/**
 * A seat's decision. `moves[0]` is the default; `undo` says its last move may be taken back.
 */
export interface Prompt {
  moves: {
    [k: string]: unknown;
  }[];
  n: number;
  undo?: true;
}
/**
 * What everyone at a table sees. `size` is its number of seats.
 */
export interface Public {
  board?: {
    [k: string]: unknown;
  };
  clocks?: Clocks;
  creator?: string;
  delay_ms?: number;
  game: string;
  options: {
    [k: string]: unknown;
  };
  paused?: true;
  private?: true;
  rated?: true;
  ready_check?: true;
  reserved?: {
    [k: string]: User;
  };
  result?: Result;
  seats: {
    [k: string]: Seat;
  };
  seed_hash: string;
  size: number;
  status: "aborted" | "finished" | "playing" | "waiting";
  teams?: number[][];
  to_move?: number[];
}
/**
 * The table's time control. The `running` seats have been spending time since `at`.
 */
export interface Clocks {
  at?: number;
  bank_ms: number;
  running?: number[];
  seats?: {
    [k: string]: SeatClock;
  };
  turn_ms: number;
}
/**
 * One stored entry. `public` and `private` are merge patches; `prompt` replaces whole.
 */
export interface Patch {
  events: {
    [k: string]: unknown;
  }[];
  private?: {
    [k: string]: unknown;
  };
  prompt?: Prompt | null;
  public: {
    [k: string]: unknown;
  };
  seq: number;
  table: string;
  type: "patch";
}
/**
 * The seats whose users watch the table now, and the number of spectators.
 */
export interface Presence {
  connected: number[];
  table: string;
  type: "presence";
  watching: number;
}
/**
 * A player of `table` wants a rematch at `next`. Send `rematch` to join them.
 */
export interface RematchOffered {
  next: string;
  table: string;
  type: "rematch";
  user: User;
}
/**
 * The match that a game's TV channel now shows, if there is any. Send `watch` to see it.
 */
export interface Featured {
  game: string;
  table: string | null;
  type: "tv";
}
/**
 * A refusal. `id` is null when the frame could not be read as a request.
 */
export interface ErrorReply {
  code:
    | "bad_request"
    | "forbidden"
    | "illegal_move"
    | "not_found"
    | "not_seated"
    | "not_your_turn"
    | "rate_limited"
    | "stale_prompt"
    | "table_full"
    | "unauthorized"
    | "unavailable";
  id: number | null;
  message: string;
  type: "error";
}
/**
 * An event of the table itself, as opposed to one of its game.
 */
export interface TableEvent {
  kind:
    | "table.ended"
    | "table.handed_over"
    | "table.joined"
    | "table.left"
    | "table.paused"
    | "table.ready"
    | "table.reclaimed"
    | "table.resigned"
    | "table.resumed"
    | "table.started"
    | "table.timed_out"
    | "table.undone";
  seat?: number;
}
/**
 * The table ends with no winner.
 */
export interface Aborted {
  kind: "abort";
  reason: string;
  at?: number;
  used?: number;
}
/**
 * A house bot takes a seat.
 */
export interface BotAdded {
  kind: "add_bot";
  seat: number;
  level: "easy" | "hard" | "normal";
  key?: string | null;
  at?: number;
  used?: number;
}
/**
 * Stores the time that the clocks have used, so that a takeover does not give it back.
 */
export interface Checkpoint {
  kind: "checkpoint";
  at?: number;
  used?: number;
}
/**
 * The first entry. `rules` is the game's rules version.
 */
export interface Created {
  kind: "create";
  table: string;
  game: string;
  rules: number;
  size: number;
  options: {
    [k: string]: unknown;
  };
  seed_hash: string;
  creator?: string | null;
  clock?: Clock | null;
  private?: boolean;
  rated?: boolean;
  ready_check?: boolean;
  queued?: boolean;
  delay_ms?: number;
  reserved?: {
    [k: string]: User;
  };
  at?: number;
  used?: number;
}
/**
 * A finished match as one viewer got it. In the `open` view, `private` is keyed by seat.
 */
export interface Frames {
  patches: Patch[];
  snapshot: Snapshot;
}
/**
 * An installed game. `options` is a JSON Schema, and `clock` the one that suits it.
 */
export interface GameInfo {
  clock: SeatClock;
  id: string;
  name: string;
  options: {
    [k: string]: unknown;
  };
  presets: GamePreset[];
  rules: number;
  seats: number[];
  summary: string;
}
/**
 * A suggested setup, which takes people about `minutes` at the smallest of its `seats`.
 */
export interface GamePreset {
  minutes: number;
  name: string;
  options: {
    [k: string]: unknown;
  };
  seats: number[];
}
/**
 * Every installed game.
 */
export interface Games {
  games: GameInfo[];
}
/**
 * A bot stands in for a seat's user.
 */
export interface HandedOver {
  kind: "hand_over";
  seat: number;
  level: "easy" | "hard" | "normal";
  at?: number;
  used?: number;
}
/**
 * `failing` names what keeps the node from being ready.
 */
export interface Health {
  failing?: string[];
  ok: boolean;
}
/**
 * A page of a user's matches, newest first.
 */
export interface History {
  matches: PlayedMatch[];
  next?: string;
}
/**
 * A finished match in a user's history.
 */
export interface PlayedMatch {
  rating_change?: number;
  seat: number;
  table: Listing;
}
/**
 * A user takes a seat, and gives up any other.
 */
export interface Joined {
  kind: "join";
  seat: number;
  user: User;
  entropy?: string;
  at?: number;
  used?: number;
}
/**
 * The best players of a game, by rating less twice the deviation.
 */
export interface Leaderboard {
  players: Standing[];
}
/**
 * A row of a leaderboard.
 */
export interface Standing {
  rating: Rating;
  user: User;
}
/**
 * A rating in one game. It is `provisional` until its `deviation` has fallen.
 */
export interface Rating {
  deviation: number;
  games: number;
  provisional: boolean;
  rating: number;
}
/**
 * A seat is emptied before the start.
 */
export interface Left {
  kind: "leave";
  seat: number;
  kicked?: boolean;
  at?: number;
  used?: number;
}
/**
 * A move, made by the seat's user unless `by` says otherwise.
 */
export interface Moved {
  kind: "move";
  seat: number;
  n: number;
  move: {
    [k: string]: unknown;
  };
  by?: ("bot" | "clock") | null;
  at?: number;
  used?: number;
}
/**
 * A seat pauses or resumes the game.
 */
export interface Paused {
  kind: "pause";
  seat: number;
  paused: boolean;
  at?: number;
  used?: number;
}
/**
 * The body of every answer with a status of 400 or more.
 */
export interface Problem {
  code:
    | "bad_request"
    | "forbidden"
    | "illegal_move"
    | "not_found"
    | "not_seated"
    | "not_your_turn"
    | "rate_limited"
    | "stale_prompt"
    | "table_full"
    | "unauthorized"
    | "unavailable";
  message: string;
}
/**
 * A user, with their ratings by game.
 */
export interface Profile {
  created_at: number;
  ratings: {
    [k: string]: Rating;
  };
  user: User;
}
/**
 * A seat is ready.
 */
export interface Readied {
  kind: "ready";
  seat: number;
  entropy?: string;
  at?: number;
  used?: number;
}
/**
 * A user takes their seat back from a bot.
 */
export interface Reclaimed {
  kind: "reclaim";
  seat: number;
  at?: number;
  used?: number;
}
/**
 * A finished match: all its entries, and the result with the revealed secret.
 */
export interface Replay {
  entries: (
    | Created
    | Joined
    | BotAdded
    | Left
    | Readied
    | Moved
    | Undone
    | Resigned
    | HandedOver
    | Reclaimed
    | Paused
    | TakenOver
    | Checkpoint
    | Aborted
  )[];
  format: "wyrmhall-replay";
  result: Result;
  version: number;
}
/**
 * A seat takes back its last move.
 */
export interface Undone {
  kind: "undo";
  seat: number;
  n: number;
  at?: number;
  used?: number;
}
/**
 * A seat gives up.
 */
export interface Resigned {
  kind: "resign";
  seat: number;
  at?: number;
  used?: number;
}
/**
 * A node begins to run the table. No clock is charged for the time since the last entry.
 */
export interface TakenOver {
  kind: "takeover";
  at?: number;
  used?: number;
}
/**
 * A page of tables, newest first. Pass `next` as `after` to get the following one.
 */
export interface Tables {
  next?: string;
  tables: Listing[];
}
