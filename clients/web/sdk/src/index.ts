export { type Address, parseAddress, tableLink } from "./address.js";
export * from "./alerts.js";
export { Api, type Page, type StreamMessage } from "./api.js";
export * from "./challenges.js";
export { type ChatEvents, ChatLog, type ChatOptions } from "./chat.js";
export * from "./clans.js";
export { Client, type ClientEvents, type ClientOptions, connect } from "./client.js";
export type { Encoding } from "./codecs.js";
export { login, redeem } from "./credentials.js";
export { checkDeal, type DealCheck, digestOf, type Witness } from "./deal.js";
export * from "./desk.js";
export {
  Closed,
  ConnectionLost,
  type ErrorCode,
  Refusal,
  refused,
  WyrmhallError,
} from "./errors.js";
export type { ExportedMatch, MatchQuery } from "./exports.js";
export * from "./eyrie.js";
export * from "./friends.js";
export type * from "./generated/protocol.js";
export * from "./holidays.js";
export * from "./inbox.js";
export { LadderPlayer } from "./ladder.js";
export type { ConnectionStatus } from "./link.js";
export * from "./mail.js";
export { merge } from "./merge.js";
export { type OfferEvents, RematchOffers } from "./offers.js";
export * from "./organising.js";
export * from "./party.js";
export type { Ticket } from "./queueing.js";
export { deriveSeed, Random, sha256Hex } from "./randomness.js";
export { Search, type SearchEnd, type SearchEvents } from "./search.js";
export { isSlow } from "./slow-clock.js";
export { SlowQueue, type SlowQueueEvents } from "./slow-queue.js";
export type { Fields, RequestType } from "./socket.js";
export * from "./state.js";
export { type Chooser, type Source, Table, type TableEvents, type WatchOptions } from "./table.js";
export * from "./tournaments.js";
export type { Turn } from "./turn-events.js";
