import { unreadCount } from "../session/inbox";
import { Icon } from "../ui/Icon";
import { ToolBadge } from "./ToolBadge";

/** The way out on a phone, where the table takes the room of the header and its bell. */
export function HallLink() {
  return (
    <a class="button small tool phone-only" href="/">
      <Icon name="home" />
      <span>Hall</span>
      <ToolBadge unread={unreadCount.value} />
    </a>
  );
}
