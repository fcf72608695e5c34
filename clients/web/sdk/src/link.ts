import { CODECS, type Codec, type Encoding } from "./codecs.js";
import { Closed, ConnectionLost, Refusal, WyrmhallError } from "./errors.js";
import type { ErrorReply, Replies, Welcome } from "./generated/protocol.js";
import { DEFAULT_TIMEOUT_MS, Heartbeat, type HeartbeatOptions } from "./heartbeat.js";
import { backoffMs, Outbox } from "./outbox.js";
import { type Fields, type Message, type RequestType, Socket } from "./socket.js";

export type ConnectionStatus = "connecting" | "online" | "reconnecting" | "closed";

export interface LinkOptions extends HeartbeatOptions {
  /** The name of a new guest. With a token it is ignored. */
  name?: string;
  token?: string;
  /**
   * Signs in a site's own user, and takes the place of `name` and `token`. A function is called
   * at first and whenever the hall's token has run out, and gives a fresh JWT.
   */
  jwt?: string | (() => string | Promise<string>);
  /** The code that a new guest needs on an invite-only server. */
  passCode?: string;
  encoding?: Encoding;
}

export interface LinkHandlers {
  /** Called on each connection, before the requests that were waiting are sent. */
  welcome(welcome: Welcome): void;
  push(message: Message): void;
  status(status: ConnectionStatus, error: Error | null): void;
  trouble(trouble: Refusal | null): void;
}

const HELLO_ID = 0;
const FINAL_CLOSES: Record<number, string> = {
  4001: "the token was revoked",
  4003: "this user or address is banned",
};
/** A connection that lasted this long resets the backoff. */
const STABLE_MS = 5_000;

/** Keeps a user connected: it reconnects, says `hello`, and resends unanswered requests. */
export class Link {
  status: ConnectionStatus = "connecting";
  /** Why the link is not online. */
  error: Error | null = null;
  token: string | undefined;
  /** What the server said that it can do, at the latest connection. */
  features: readonly string[] = [];
  readonly heartbeat: Heartbeat;
  private readonly codec: Codec;
  private readonly outbox = new Outbox((trouble) => this.handlers.trouble(trouble));
  private readonly listening = new AbortController();
  private socket?: Socket;
  private userId?: string;
  private timer?: ReturnType<typeof setTimeout>;
  private lastId = HELLO_ID;
  private failures = 0;
  private onlineSince = 0;
  private frameBytes = Number.POSITIVE_INFINITY;

  constructor(
    private readonly url: string,
    private readonly options: LinkOptions,
    private readonly handlers: LinkHandlers,
  ) {
    this.token = options.jwt === undefined ? options.token : undefined;
    this.codec = CODECS[options.encoding ?? "msgpack"];
    if (!this.codec) {
      throw new WyrmhallError(`expected the encoding msgpack or json, got ${options.encoding}`);
    }
    this.heartbeat = new Heartbeat(
      options,
      (answered) => this.request("ping", {}, true).then(({ time }) => answered(time), ignore),
      () => this.socket?.drop("the server stopped answering"),
    );
    const { signal } = this.listening;
    const shown = () => document.hidden || this.wake();
    globalThis.addEventListener?.("online", () => this.wake(), { signal });
    globalThis.document?.addEventListener("visibilitychange", shown, { signal });
    this.connect();
  }

  request<Type extends RequestType>(
    type: Type,
    fields: Fields<Type>,
    transient = false,
  ): Promise<Replies[Type]> {
    return new Promise((resolve, reject) => {
      if (this.status === "closed") throw this.error;
      const message = { ...fields, type, id: ++this.lastId };
      const settle = (reply: Message) => resolve(reply as unknown as Replies[Type]);
      this.outbox.add({ message, transient, resolve: settle, reject });
    });
  }

  get trouble(): Refusal | null {
    return this.outbox.trouble;
  }

  /** Check the link now, or connect now if it is down. */
  wake(): void {
    if (this.status === "online") this.heartbeat.start();
    else if (this.status !== "closed" && !this.socket) this.connect();
  }

  close(error: Error = new Closed(1000, "the client was closed")): void {
    if (this.status === "closed") return;
    clearTimeout(this.timer);
    this.listening.abort();
    this.heartbeat.stop();
    this.socket?.close();
    this.outbox.fail(error);
    this.report("closed", error);
  }

  private connect(): void {
    const { timeoutMs = DEFAULT_TIMEOUT_MS } = this.options;
    const socket: Socket = new Socket(this.url, this.codec, {
      open: () => this.sayHello(socket),
      message: (message) => this.receive(socket, message),
      close: (code, reason) => this.lost(code, reason),
    });
    this.socket = socket;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => socket.drop("no answer in time"), timeoutMs);
  }

  private sayHello(socket: Socket): void {
    const { name, passCode, jwt } = this.options;
    const send = (identity: Fields<"hello">) => {
      if (this.socket !== socket || this.status === "closed") return;
      socket.send({ type: "hello", id: HELLO_ID, ...identity });
    };
    if (this.token) send({ token: this.token });
    else if (jwt === undefined) send({ name, pass_code: passCode });
    else {
      freshJwt(jwt)
        .then((fresh) => send({ jwt: fresh }))
        .catch((error) => socket.drop(`could not get a JWT: ${error}`));
    }
  }

  private receive(socket: Socket, message: Message): void {
    this.heartbeat.heard();
    if (message.type !== "ok" && message.type !== "error") this.handlers.push(message);
    else if (message.id !== HELLO_ID) this.outbox.answer(message);
    else if (message.type === "ok") this.greeted(socket, message as unknown as Welcome);
    else {
      const { code, message: text } = message as unknown as ErrorReply;
      const ranOut =
        code === "unauthorized" && this.token && typeof this.options.jwt === "function";
      if (ranOut) this.token = undefined;
      if (ranOut || code === "unavailable" || code === "rate_limited") socket.drop(text);
      else this.close(new Refusal(code, text));
    }
  }

  private greeted(socket: Socket, welcome: Welcome): void {
    clearTimeout(this.timer);
    // Someone else has logged in at the site. The waiting requests are not theirs.
    if (!this.token && this.userId && this.userId !== welcome.user.id) {
      this.close(new Closed(4001, "the JWT is now for another user"));
      return;
    }
    this.userId = welcome.user.id;
    this.token = welcome.token;
    this.features = welcome.server.features;
    this.onlineSince = Date.now();
    this.frameBytes = welcome.server.limits.max_frame_bytes ?? this.frameBytes;
    this.outbox.connected(
      // An oversized frame would close the socket, and be sent again on the next, for ever.
      (message) => socket.send(message, this.frameBytes),
      () => this.handlers.welcome(welcome),
    );
    if (this.status === "closed") return;
    this.heartbeat.start();
    this.report("online", null);
  }

  private lost(code: number, reason: string): void {
    this.socket = undefined;
    const final = FINAL_CLOSES[code];
    if (final) {
      this.close(new Closed(code, reason || final));
      return;
    }
    if (this.status === "online" && Date.now() - this.onlineSince >= STABLE_MS) this.failures = 0;
    this.heartbeat.stop();
    this.outbox.disconnected();
    clearTimeout(this.timer);
    const wait = this.failures === 0 ? Math.random() * 100 : backoffMs(this.failures - 1);
    this.failures += 1;
    this.timer = setTimeout(() => this.connect(), wait);
    const error = new ConnectionLost(`cannot reach ${this.url}: ${reason || `close code ${code}`}`);
    this.report(this.status === "connecting" ? "connecting" : "reconnecting", error);
  }

  private report(status: ConnectionStatus, error: Error | null): void {
    this.status = status;
    this.error = error;
    this.handlers.status(status, error);
  }
}

async function freshJwt(source: NonNullable<LinkOptions["jwt"]>): Promise<string> {
  const jwt = typeof source === "function" ? await source() : source;
  if (typeof jwt !== "string") throw new WyrmhallError(`expected a string, got ${typeof jwt}`);
  return jwt;
}

export function ignore(): void {}
