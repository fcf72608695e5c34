import type { Client } from "./client.js";
import type * as wire from "./generated/protocol.js";

/** What a browser's `PushSubscription.toJSON` returns. */
export interface BrowserSubscription {
  endpoint?: string;
  keys?: Record<string, string>;
}

/** Web Push: has the user's new inbox items sent to a browser, while this client's token lasts. */
export class Alerts {
  constructor(private readonly client: Client) {}

  /** The hall's public key, for `pushManager.subscribe` as its `applicationServerKey`. */
  async key(): Promise<Uint8Array<ArrayBuffer>> {
    const { key } = await this.client.request("push_key", {});
    const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
    return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
  }

  /** Call it again to change `skip`, the kinds that are not sent. */
  async subscribe(
    { endpoint = "", keys: { p256dh = "", auth = "" } = {} }: BrowserSubscription,
    skip: readonly wire.Item["kind"][] = [],
  ): Promise<void> {
    const keys = { p256dh, auth };
    await this.client.request("push_subscribe", { endpoint, keys, skip: [...skip] });
  }

  async unsubscribe(endpoint: string): Promise<void> {
    await this.client.request("push_unsubscribe", { endpoint });
  }

  /** Send a test alert now, and return what the push service did with it. */
  async test(endpoint: string): Promise<wire.PushTested["outcome"]> {
    return (await this.client.request("push_test", { endpoint })).outcome;
  }

  /** Spare the user's devices the alert for an item that has just been shown to them. */
  async seen(item: string): Promise<void> {
    await this.client.request("push_seen", { item });
  }
}
