import { ConnectionLost, Refusal } from "./errors.js";
import type { ErrorReply } from "./generated/protocol.js";
import type { Message, RequestType } from "./socket.js";

/** Requests that have one effect however often they are sent. */
const REPEATABLE = new Set<string>([
  ...["move", "undo", "join", "watch", "unwatch", "ready", "resign", "rematch", "pause"],
  ...["reclaim", "queue", "unqueue", "ping", "online", "hint", "mute", "lobby", "tv", "list_bots"],
]);
/** Requests that a game cannot go on without, so they wait out a rate limit. */
const PATIENT = new Set<string>(["move", "watch", "ready"]);

/** Doubles from a quarter of a second to ten, with jitter so that a crowd does not return as one. */
export function backoffMs(attempt: number): number {
  return Math.min(10_000, 250 * 2 ** attempt) * (0.5 + Math.random() / 2);
}

export interface Pending {
  message: { type: RequestType; id: number; key?: string };
  /** It belongs to the present socket and fails without it, because its sender starts afresh. */
  transient: boolean;
  resolve(reply: Message): void;
  reject(error: Error): void;
}

interface Held extends Pending {
  sent: boolean;
  attempts: number;
  retry?: ReturnType<typeof setTimeout>;
}

/** The requests that have no reply yet, in the order made. */
export class Outbox {
  private readonly held = new Map<number, Held>();
  private send?: (message: object) => void;

  add(pending: Pending): void {
    if (pending.transient && !this.send) throw new ConnectionLost("there is no connection");
    const request = { ...pending, sent: false, attempts: 0 };
    this.held.set(pending.message.id, request);
    this.transmit(request);
  }

  /** A socket is ready. What `first` requests goes out ahead of what was waiting. */
  connected(send: (message: object) => void, first: () => void): void {
    this.send = send;
    const waiting = [...this.held.values()];
    first();
    for (const request of waiting) this.transmit(request);
  }

  disconnected(): void {
    this.send = undefined;
    for (const request of [...this.held.values()]) {
      clearTimeout(request.retry);
      if (request.transient || (request.sent && !repeatable(request))) {
        const { type, id } = request.message;
        this.held.delete(id);
        request.reject(new ConnectionLost(`the connection was lost before the reply to ${type}`));
      }
    }
  }

  answer(reply: Message): void {
    const request = this.held.get(reply.id as number);
    if (!request) return;
    const error = reply.type === "error" ? (reply as unknown as ErrorReply) : null;
    if (error && worthRetrying(request, error)) {
      request.retry = setTimeout(() => this.transmit(request), backoffMs(request.attempts++));
      return;
    }
    this.held.delete(request.message.id);
    if (error) request.reject(new Refusal(error.code, error.message));
    else request.resolve(reply);
  }

  fail(error: Error): void {
    this.send = undefined;
    for (const request of this.held.values()) {
      clearTimeout(request.retry);
      request.reject(error);
    }
    this.held.clear();
  }

  private transmit(request: Held): void {
    if (!this.send) return;
    try {
      this.send(request.message);
      request.sent = true;
    } catch (error) {
      this.held.delete(request.message.id);
      request.reject(error as Error);
    }
  }
}

function repeatable({ message }: Pending): boolean {
  return REPEATABLE.has(message.type) || message.key !== undefined;
}

function worthRetrying(request: Pending, { code }: ErrorReply): boolean {
  if (code === "unavailable") return repeatable(request);
  return code === "rate_limited" && PATIENT.has(request.message.type);
}
