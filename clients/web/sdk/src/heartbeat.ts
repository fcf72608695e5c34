export interface HeartbeatOptions {
  /** How often the link is checked with `ping`. */
  pingIntervalMs?: number;
  /** How long the server may be silent after a `ping`, or take to connect and greet. */
  timeoutMs?: number;
}

export const DEFAULT_TIMEOUT_MS = 10_000;
const DEFAULT_INTERVAL_MS = 15_000;
const SAMPLES = 5;

/** Notices a dead link, and keeps the difference between the server's clock and ours. */
export class Heartbeat {
  private samples: { roundTrip: number; offset: number }[] = [];
  private interval?: ReturnType<typeof setInterval>;
  private deadline?: ReturnType<typeof setTimeout>;
  offset = 0;
  roundTrip: number | null = null;

  constructor(
    private readonly options: HeartbeatOptions,
    private readonly ping: (answered: (time: number) => void) => void,
    private readonly silent: () => void,
  ) {}

  /** Ping now and then regularly. Drops old samples, since sleep may have reset the device's clock. */
  start(): void {
    this.stop();
    this.samples = [];
    const every = this.options.pingIntervalMs ?? DEFAULT_INTERVAL_MS;
    this.interval = setInterval(() => this.beat(), every);
    this.beat();
  }

  stop(): void {
    clearInterval(this.interval);
    this.heard();
  }

  /** Any frame shows that the link is alive. */
  heard(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }

  private beat(): void {
    const sent = Date.now();
    this.deadline ??= setTimeout(this.silent, this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    this.ping((time) => {
      const roundTrip = Date.now() - sent;
      this.roundTrip = roundTrip;
      this.samples = [{ roundTrip, offset: time - sent - roundTrip / 2 }, ...this.samples];
      this.samples.length = Math.min(this.samples.length, SAMPLES);
      // The quickest round trip gives the most accurate offset.
      const best = this.samples.reduce((a, b) => (b.roundTrip < a.roundTrip ? b : a));
      this.offset = Math.round(best.offset);
    });
  }
}
