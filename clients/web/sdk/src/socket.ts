import type { Codec } from "./codecs.js";
import { Refusal } from "./errors.js";
import type { Requests } from "./generated/protocol.js";
import { isMap } from "./merge.js";

export type RequestType = keyof Requests;
/** A request without its envelope. */
export type Fields<Type extends RequestType> = Omit<Requests[Type], "type" | "id">;
export type Message = { type: string } & Record<string, unknown>;

export interface SocketHandlers {
  open(): void;
  message(message: Message): void;
  close(code: number, reason: string): void;
}

const ABNORMAL = 1006;

/** Node has had a WebSocket of its own only since version 22. */
async function implementation(): Promise<typeof WebSocket> {
  return globalThis.WebSocket ?? ((await import("ws")).WebSocket as unknown as typeof WebSocket);
}

/** One websocket that carries messages. After `close` or `drop`, no handler is called. */
export class Socket {
  private raw?: WebSocket;
  private ended = false;

  constructor(
    url: string,
    private readonly codec: Codec,
    private readonly handlers: SocketHandlers,
  ) {
    this.open(url).catch((error) => this.drop(String(error)));
  }

  send(message: object, limit = Number.POSITIVE_INFINITY): void {
    const frame = this.codec.encode(message);
    const { length } = typeof frame === "string" ? new TextEncoder().encode(frame) : frame;
    if (length > limit) {
      throw new Refusal("bad_request", `a frame may have ${limit} bytes, and this has ${length}`);
    }
    this.raw?.send(frame);
  }

  close(): void {
    this.ended = true;
    this.raw?.close(1000);
  }

  /** Give the socket up as lost, without waiting for a closing handshake that may never end. */
  drop(reason: string, code = ABNORMAL): void {
    if (this.ended) return;
    this.close();
    (this.raw as { terminate?(): void } | undefined)?.terminate?.();
    this.handlers.close(code, reason);
  }

  private async open(url: string): Promise<void> {
    const Implementation = await implementation();
    if (this.ended) return;
    const raw = new Implementation(url, this.codec.subprotocol);
    let cause = "";
    this.raw = raw;
    raw.binaryType = "arraybuffer";
    raw.onopen = () => this.ended || this.handlers.open();
    raw.onmessage = (event) => this.ended || this.receive(event.data);
    raw.onerror = (event) => {
      cause = (event as ErrorEvent).message ?? "";
    };
    raw.onclose = (event) => this.drop(event.reason || cause, event.code);
  }

  private receive(frame: string | ArrayBuffer): void {
    let message: unknown;
    try {
      message = this.codec.decode(frame);
    } catch {}
    if (isMap(message)) this.handlers.message(message as Message);
    else this.drop("the server sent a frame that is no message");
  }
}
