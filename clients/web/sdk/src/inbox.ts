import type { Client } from "./client.js";
import { Emitter } from "./emitter.js";
import type * as wire from "./generated/protocol.js";
import { ignore } from "./link.js";

const IDS_PER_REQUEST = 100;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type Change = (items: readonly wire.Item[]) => wire.Item[];

export interface InboxEvents {
  change: [items: readonly wire.Item[]];
  /** An item has arrived, perhaps while the connection was down. The first list has no such event. */
  item: [item: wire.Item];
}

/** A user's inbox, kept up to date. */
export class Inbox extends Emitter<InboxEvents> {
  /** Newest first, without those that have expired. */
  items: readonly wire.Item[] = [];
  /** Whether the server's list has come. */
  loaded = false;
  /** The changes that were pushed since the list was last asked for, until it comes. */
  private pushed: Change[] | null = null;
  private expiry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly client: Client) {
    super();
    const catchUp = () => void this.catchUp().catch(ignore);
    client.on("welcome", catchUp);
    client.on("status", (status) => status === "closed" && clearTimeout(this.expiry));
    client.on("push", (push) => {
      if (push.type === "inbox_item") this.apply(adding(push.item));
      else if (push.type === "inbox_read") this.apply(marking(push.ids));
      else if (push.type === "inbox_removed") this.apply(removing(push.ids));
    });
    if (client.status === "online") catchUp();
  }

  get unread(): number {
    return this.items.filter((item) => !item.read).length;
  }

  markRead(ids: readonly string[]): Promise<void> {
    return this.send("inbox_mark_read", ids, marking);
  }

  /** Take items out of the inbox without answering them. */
  dismiss(ids: readonly string[]): Promise<void> {
    return this.send("inbox_dismiss", ids, removing);
  }

  private async send(
    type: "inbox_mark_read" | "inbox_dismiss",
    ids: readonly string[],
    change: (ids: readonly string[]) => Change,
  ): Promise<void> {
    for (let start = 0; start < ids.length; start += IDS_PER_REQUEST) {
      const some = ids.slice(start, start + IDS_PER_REQUEST);
      await this.client.request(type, { ids: some });
      this.apply(change(some));
    }
  }

  private async catchUp(): Promise<void> {
    const pushed: Change[] = [];
    this.pushed = pushed;
    try {
      const { items } = await this.client.request("inbox", {});
      if (this.pushed !== pushed) return;
      const first = !this.loaded;
      this.loaded = true;
      this.set(
        pushed.reduce((now, change) => change(now), items),
        first,
      );
    } finally {
      if (this.pushed === pushed) this.pushed = null;
    }
  }

  private apply(change: Change): void {
    this.pushed?.push(change);
    this.set(change(this.items));
  }

  private set(items: readonly wire.Item[], quietly = false): void {
    const [before, now] = [this.items, this.client.now()];
    this.items = items.filter((item) => endOf(item) > now).sort(newestFirst);
    clearTimeout(this.expiry);
    const wait = Math.min(...this.items.map(endOf)) - now;
    if (wait < LONGEST_TIMER_MS) this.expiry = setTimeout(() => this.set(this.items), wait);
    const isNew = (item: wire.Item) =>
      !before.some(({ id, created_at }) => id === item.id && created_at === item.created_at);
    const arrived = quietly ? [] : this.items.filter(isNew).reverse();
    this.emit("change", this.items);
    for (const item of arrived) this.emit("item", item);
  }
}

const endOf = (item: wire.Item) => item.expires_at ?? Number.POSITIVE_INFINITY;

const newestFirst = (a: wire.Item, b: wire.Item) =>
  b.created_at - a.created_at || (a.id < b.id ? -1 : 1);

function adding(item: wire.Item): Change {
  return (items) => [item, ...removing([item.id])(items)];
}

function marking(ids: readonly string[]): Change {
  return (items) => items.map((item) => (ids.includes(item.id) ? { ...item, read: true } : item));
}

function removing(ids: readonly string[]): Change {
  return (items) => items.filter((item) => !ids.includes(item.id));
}
