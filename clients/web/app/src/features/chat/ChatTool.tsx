import { SheetButton } from "../../table/SheetButton";
import type { Sheets } from "../../table/sheets";
import { ToolBadge } from "../../table/ToolBadge";
import type { ChatRoom } from "./ChatRoom";

/** Opens the chat on a phone, and counts its unread lines. */
export function ChatTool({ room, sheets }: { room: ChatRoom; sheets: Sheets }) {
  const unread = room.calling();
  const show: Sheets["show"] = (sheet) => {
    if (sheet) room.chooseUnread();
    sheets.show(sheet);
  };
  return (
    <SheetButton sheet="chat" open={sheets.open} show={show}>
      <ToolBadge unread={unread} />
    </SheetButton>
  );
}
