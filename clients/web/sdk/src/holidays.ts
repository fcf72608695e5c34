import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";

export type HolidayState = Omit<wire.Holiday, "type" | "id">;

export interface HolidayEvents {
  change: [holiday: HolidayState];
}

/** A user's holiday and their budget, kept up to date. */
export class Holidays extends Emitter<HolidayEvents> {
  /** Null until the server has answered. */
  holiday: HolidayState | null = null;

  constructor(private readonly client: Client) {
    super();
    const catchUp = () => {
      client.request("get_holiday", {}).then((holiday) => this.set(holiday), ignore);
    };
    if (client.status === "online") catchUp();
    client.on("welcome", catchUp);
    client.on("push", (push) => push.type === "holiday" && this.set(push));
  }

  /** Stop your clocks from now, in every game over days that allows it. */
  async start(days: number): Promise<void> {
    this.set(await this.client.request("start_holiday", { days }));
  }

  /** Come back early. You keep the days that had not begun. */
  async end(): Promise<void> {
    this.set(await this.client.request("end_holiday", {}));
  }

  private set({ days_a_year, days_left, until }: HolidayState): void {
    this.holiday = { days_a_year, days_left, until };
    this.emit("change", this.holiday);
  }
}
