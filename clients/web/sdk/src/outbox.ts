import { ConnectionLost, Refusal } from "./errors.js";
import type { ErrorReply } from "./generated/protocol.js";
import { RESEND } from "./generated/resend.js";
import type { Message, RequestType } from "./socket.js";

/** Each key stops retries of an earlier request of the value's type, which would undo it. */
const OVERRULES: Partial<Record<RequestType, RequestType>> = {
  queue: "queue",
  unqueue: "queue",
  unwatch: "watch",
  pause: "pause",
  rename: "rename",
  transfer_code: "transfer_code",
  bot_token: "bot_token",
  revoke_bot: "bot_token",
};
/** How often a request that no game depends on is sent again after `unavailable`. */
const RETRIES = 7;
/** This many `unavailable` in a row take over a second, and are worth telling a person about. */
const TROUBLING = 4;

/** Doubles from a quarter of a second to ten, with jitter so that a crowd does not return as one. */
export function backoffMs(attempt: number): number {
  return Math.min(10_000, 250 * 2 ** attempt) * (0.5 + Math.random() / 2);
}

export interface Pending {
  message: {
    type: RequestType;
    id: number;
    table?: string;
    name?: string;
    key?: string;
    since?: unknown;
  };
  /** Fail it if the socket is lost, because its sender makes a new request after reconnecting. */
  transient: boolean;
  resolve(reply: Message): void;
  reject(error: Error): void;
}

interface Held extends Pending {
  sent: boolean;
  attempts: number;
  overruled?: boolean;
  /** Why it is waiting to be sent again. */
  refusal?: Refusal;
  /** Its latest `unavailable`, once it has had many. */
  trouble?: Refusal;
  retry?: ReturnType<typeof setTimeout>;
}

/** The requests that have no reply yet, in the order made. */
export class Outbox {
  /** Why a request is still being sent again, if one has been for a while. */
  trouble: Refusal | null = null;
  private readonly held = new Map<number, Held>();
  private send?: (message: object) => void;

  constructor(private readonly onTrouble: (trouble: Refusal | null) => void) {}

  add(pending: Pending): void {
    if (pending.transient && !this.send) throw new ConnectionLost("there is no connection");
    this.overrule(pending);
    const request = { ...pending, sent: false, attempts: 0 };
    this.held.set(pending.message.id, request);
    this.transmit(request);
  }

  /** Start sending on a new socket. The requests that `first` makes go before the waiting ones. */
  connected(send: (message: object) => void, first: () => void): void {
    this.send = send;
    const waiting = [...this.held.values()];
    first();
    for (const request of waiting) if (this.held.has(request.message.id)) this.transmit(request);
  }

  disconnected(): void {
    this.send = undefined;
    for (const request of [...this.held.values()]) {
      clearTimeout(request.retry);
      if (request.transient || (request.sent && !mayResend(request))) {
        const cause = `the connection was lost before the reply to ${request.message.type}`;
        this.drop(request, new ConnectionLost(cause));
      }
    }
  }

  answer(reply: Message): void {
    const request = this.held.get(reply.id as number);
    if (!request) return;
    const error = reply.type === "error" ? (reply as unknown as ErrorReply) : null;
    request.refusal = error ? new Refusal(error.code, error.message) : undefined;
    if (error && !request.overruled && worthRetrying(request, error)) {
      request.retry = setTimeout(() => this.transmit(request), backoffMs(request.attempts++));
      if (error.code === "unavailable" && request.attempts >= TROUBLING) {
        request.trouble = request.refusal;
        this.reportTrouble();
      }
    } else if (request.refusal) this.drop(request, request.refusal);
    else {
      this.forget(request);
      request.resolve(reply);
    }
  }

  fail(error: Error): void {
    this.send = undefined;
    for (const request of this.held.values()) this.drop(request, error);
  }

  private overrule(later: Pending): void {
    const type = OVERRULES[later.message.type];
    for (const earlier of type ? this.held.values() : []) {
      if (earlier.message.type !== type || subject(earlier) !== subject(later)) continue;
      earlier.overruled = true;
      if (earlier.refusal) this.drop(earlier, earlier.refusal);
    }
  }

  private transmit(request: Held): void {
    if (!this.send) return;
    try {
      this.send(request.message);
      request.sent = true;
      request.refusal = undefined;
    } catch (error) {
      this.drop(request, error as Error);
    }
  }

  private drop(request: Held, error: Error): void {
    this.forget(request);
    request.reject(error);
  }

  private forget(request: Held): void {
    clearTimeout(request.retry);
    this.held.delete(request.message.id);
    if (request.trouble) this.reportTrouble();
  }

  private reportTrouble(): void {
    const before = this.trouble;
    this.trouble = [...this.held.values()].find((each) => each.trouble)?.trouble ?? null;
    if (this.trouble?.message !== before?.message) this.onTrouble(this.trouble);
  }
}

/** The table or bot account that a request is about, if it has one. */
function subject({ message: { type, table, name } }: Pending): string | undefined {
  return type === "bot_token" || type === "revoke_bot" ? name : table;
}

function mayResend({ message }: Pending): boolean {
  const rule = RESEND[message.type];
  return rule === "safe" || (rule === "with_key" && typeof message.key === "string");
}

function worthRetrying(request: Held, { code }: ErrorReply): boolean {
  const { type, since } = request.message;
  // A match would stall without these, so they are retried without limit.
  if (type === "move" || type === "ready" || (type === "watch" && since !== undefined)) {
    return code === "unavailable" || code === "rate_limited";
  }
  return code === "unavailable" && mayResend(request) && request.attempts < RETRIES;
}
