import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Pending } from "../../ui/Pending";
import { useCurrent } from "./useCurrent";

interface Props<Page> {
  load(after?: string): Promise<Page>;
  /** A page's `li` elements. */
  rows(page: Page): ComponentChildren[];
  empty: string;
  after?: string;
}

/** One page of a list, followed by the next once it is asked for. */
export function Paged<Page extends { next?: string }>(props: Props<Page>) {
  const { value, error } = useCurrent(() => props.load(props.after));
  const [more, setMore] = useState(false);
  if (!value) return <Pending error={error} />;
  const rows = props.rows(value);
  if (!rows.length) return props.after ? null : <p class="empty">{props.empty}</p>;
  return (
    <>
      <ul class="moderation-list">{rows}</ul>
      {value.next && more && <Paged {...props} key={value.next} after={value.next} />}
      {value.next && !more && (
        <button type="button" class="button small" onClick={() => setMore(true)}>
          Show older
        </button>
      )}
    </>
  );
}
