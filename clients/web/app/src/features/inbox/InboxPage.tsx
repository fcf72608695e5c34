import { useLayoutEffect, useState } from "preact/hooks";
import type { Item } from "wyrmhall-client";
import { inboxItems } from "../../session/inbox";
import { Icon } from "../../ui/Icon";
import { Pending } from "../../ui/Pending";
import { RequestButton } from "../../ui/RequestButton";
import { useTitle } from "../../ui/useTitle";
import { AlertOffer } from "../alerts";
import { ItemRow } from "./ItemRow";
import { dismiss, loaded, pageOpen } from "./items";
import { kindOf } from "./kinds";
import "./inbox.css";

/** Opening the page reads every item, so those that were unread keep their mark until it closes. */
function useFresh(items: readonly Item[]): Set<string> {
  const [fresh] = useState(() => new Set<string>());
  useLayoutEffect(() => {
    pageOpen.value = true;
    return () => (pageOpen.value = false);
  }, []);
  for (const item of items) if (!item.read) fresh.add(item.id);
  return fresh;
}

export default function InboxPage() {
  useTitle("Inbox");
  const items = inboxItems.value;
  const fresh = useFresh(items);
  const waiting = items.filter((item) => kindOf(item).waits);
  const news = items.filter((item) => !kindOf(item).waits);
  const rows = (some: Item[]) => (
    <ul class="panel inbox-list">
      {some.map((item) => (
        <ItemRow key={item.id} item={item} fresh={fresh.has(item.id)} />
      ))}
    </ul>
  );
  return (
    <div class="page inbox">
      <h1>Inbox</h1>
      {!loaded.value && <Pending />}
      {loaded.value && !items.length && (
        <div class="panel empty inbox-empty stack centered">
          <Icon name="bell" />
          <p>Nothing is waiting for you.</p>
          <p>Challenges, invitations and your turns in games over days arrive here.</p>
        </div>
      )}
      {waiting.length > 0 && (
        <section class="stack" aria-label="Waiting for you">
          <h2>Waiting for you</h2>
          {rows(waiting)}
        </section>
      )}
      {news.length > 0 && (
        <section class="stack" aria-label="News">
          <div class="row">
            <h2 class="grow">News</h2>
            <RequestButton class="small quiet" action={() => dismiss(news)}>
              Clear
            </RequestButton>
          </div>
          {rows(news)}
        </section>
      )}
      <AlertOffer />
    </div>
  );
}
