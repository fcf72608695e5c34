import type { Item } from "wyrmhall-client";
import { path } from "../../router/location";
import { unreadCount } from "../../session/inbox";
import { DismissButton } from "../../ui/DismissButton";
import { Icon } from "../../ui/Icon";
import { ItemText } from "./ItemText";
import { endToast, toasted } from "./items";
import "./bell.css";

const MOST_COUNTED = 99;

function pageOf({ table, tournament, clan }: Item): string {
  if (table) return `/t/${table}`;
  if (tournament) return `/tournaments/${tournament}`;
  return clan ? `/clans/${clan}` : "/inbox";
}

function ItemToast({ item }: { item: Item }) {
  return (
    <div class="inbox-toast">
      <a class="grow" href={pageOf(item)}>
        <ItemText item={item} />
      </a>
      <DismissButton onClick={endToast} />
    </div>
  );
}

export function Bell() {
  const count = unreadCount.value;
  return (
    <a
      class="bell"
      href="/inbox"
      aria-label={count ? `Inbox, ${count} unread` : "Inbox"}
      aria-current={path.value === "/inbox" && "page"}
    >
      <Icon name="bell" />
      {count > 0 && <b class="bell-count">{count > MOST_COUNTED ? `${MOST_COUNTED}+` : count}</b>}
    </a>
  );
}

/** Says what has just arrived, below the bell. */
export function InboxToast() {
  return <div aria-live="polite">{toasted.value && <ItemToast item={toasted.value} />}</div>;
}
