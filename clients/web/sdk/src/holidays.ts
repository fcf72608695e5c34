import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";

export interface HolidayEvents {
  change: [holiday: wire.Holiday];
}

/** A user's holiday and their budget, kept up to date. */
export class Holidays extends Emitter<HolidayEvents> {
  /** Null until the server has answered. */
  holiday: wire.Holiday | null = null;

  constructor(private readonly client: Client) {
    super();
    const catchUp = () => {
      client.request("get_holiday", {}).then((holiday) => this.set(holiday), ignore);
    };
    if (client.status === "online") catchUp();
    client.on("welcome", catchUp);
    client.on("push", (push) => push.type === "holiday" && this.set(push.holiday));
  }

  /** Stop your clocks from now, in every game over days that allows it. */
  async start(days: number): Promise<void> {
    this.set(await this.client.request("start_holiday", { days }));
  }

  /** Come back early. You keep the days that had not begun. */
  async end(): Promise<void> {
    this.set(await this.client.request("end_holiday", {}));
  }

  private set(holiday: wire.Holiday): void {
    this.holiday = holiday;
    this.emit("change", holiday);
  }
}
