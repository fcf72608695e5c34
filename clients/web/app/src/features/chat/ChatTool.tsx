import { SheetButton } from "../../table/SheetButton";
import type { Sheets } from "../../table/sheets";
import type { ChatRoom } from "./ChatRoom";

const MOST_COUNTED = 9;

/** Opens the chat on a phone, and counts its unread lines. */
export function ChatTool({ room, sheets }: { room: ChatRoom; sheets: Sheets }) {
  const unread = room.calling();
  const show: Sheets["show"] = (sheet) => {
    if (sheet) room.chooseUnread();
    sheets.show(sheet);
  };
  return (
    <SheetButton sheet="chat" open={sheets.open} show={show}>
      {unread > 0 && (
        <b class="tool-badge">
          {unread > MOST_COUNTED ? `${MOST_COUNTED}+` : unread}
          <span class="sr-only"> unread</span>
        </b>
      )}
    </SheetButton>
  );
}
