import { useEffect, useRef, useState } from "preact/hooks";
import { ClanChat, type ClanSaid, type ClanView } from "wyrmhall-client";
import { client, me } from "../../session/client";
import { storedSignal } from "../../session/storage";
import { muted, openPlayer } from "../people";
import { isMember } from "./ranks";

const lastRead = storedSignal("clan-chat-read", { clan: "", line: 0 });

export interface Talk {
  chat: ClanChat;
  lines: ClanSaid[];
  unread: number;
  markRead(): void;
}

/** The clan's chat, for as long as the user is a member. */
export function useClanChat(view: ClanView): Talk | undefined {
  const [clan, member] = [view.clan.id, isMember(view)];
  const [{ chat }, setChat] = useState<{ chat?: ClanChat }>({});
  useEffect(() => {
    const opened = member ? new ClanChat(client, clan) : undefined;
    opened?.on("change", () => setChat({ chat: opened }));
    setChat({ chat: opened });
    return () => opened?.close();
  }, [clan, member]);

  // Someone who has gone may have been erased, and the menu may have muted or blocked someone.
  const present = useRef<string[]>([]);
  const ids = view.clan.members.map(({ user }) => user.id);
  const departures = useRef(0);
  if (present.current.some((id) => !ids.includes(id))) departures.current += 1;
  present.current = ids;
  const menuOpen = openPlayer.value !== null;
  useEffect(() => {
    // If this fails, the next connection reads the lines again.
    if (!menuOpen) chat?.refresh().catch(() => {});
  }, [departures.current, muted.value.join(), menuOpen]);

  if (!chat) return undefined;
  const lines = chat.lines.filter(({ user }) => !muted.value.includes(user.id));
  const until = lastRead.value.clan === clan ? lastRead.value.line : 0;
  const unread = lines.filter(({ id, user }) => id > until && user.id !== me.value?.id).length;
  const markRead = () => (lastRead.value = { clan, line: lines.at(-1)?.id ?? until });
  return { chat, lines, unread, markRead };
}
