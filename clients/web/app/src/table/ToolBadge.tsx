const MOST_COUNTED = 9;

/** How much is unread behind a tool. */
export function ToolBadge({ unread }: { unread: number }) {
  if (!unread) return null;
  return (
    <b class="tool-badge">
      {unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread}
      <span class="sr-only"> unread</span>
    </b>
  );
}
