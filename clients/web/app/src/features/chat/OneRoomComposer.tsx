import { computed, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { me } from "../../session/client";
import { UnlessMuted } from "../moderation";
import { Composer } from "./Composer";
import type { Room } from "./rooms";
import { UnsentLines } from "./UnsentLines";
import "./chat.css";

interface Props {
  /** Under which its unsent lines are kept. */
  id: string;
  say(text: string, key?: string): Promise<void>;
}

/** The field for a line, in a chat that is not a table's. */
export function OneRoomComposer({ id, say }: Props) {
  const chat = useMemo(
    () => ({
      current: computed<Room>(() => "players"),
      chosen: signal<Room | null>(null),
      drafts: signal({}),
      unsent: new UnsentLines(
        { id, closed: null, chat: (text, options) => say(text, options?.key) },
        me.peek()?.id ?? "",
      ),
    }),
    [id],
  );
  return (
    <UnlessMuted>
      <Composer chat={chat} />
    </UnlessMuted>
  );
}
