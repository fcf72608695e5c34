import { client } from "../../session/client";
import { unread } from "../../session/inbox";
import { useTournament } from "../../session/useTournament";
import { Banner } from "../../ui/Banner";
import { DismissButton } from "../../ui/DismissButton";
import { attempt } from "../../ui/toasts";

/** An item and its note are written together, so their times differ by less than this. */
const TOGETHER_MS = 2000;

/** What an organiser has said or done, for a player who is at a table and sees no inbox. */
export function NewsBanner({ tournament: id }: { tournament: string }) {
  const news = unread.value.filter(
    ({ kind, tournament, user }) => kind === "tournament_news" && tournament === id && user,
  );
  // An item does not quote the announcement. Following only now spares a long game the feed.
  const { tournament, error } = useTournament(news.length ? id : undefined);
  const item = news.at(-1);
  if (!item || !(tournament || error)) return null;
  const apart = (time: number) => Math.abs(time - item.created_at);
  const [note] = (tournament?.notes ?? [])
    .filter(({ time }) => apart(time) < TOGETHER_MS)
    .sort((a, b) => apart(a.time) - apart(b.time));
  const text =
    note?.kind === "announced" ? (
      <>
        <b>The organiser:</b> <bdi>{note.text}</bdi>
      </>
    ) : (
      item.text
    );
  const read = () => attempt(client.request("inbox_mark_read", { ids: [item.id] }));
  return (
    <Banner label="Tournament news" class="gold" text={text}>
      <DismissButton onClick={read} />
    </Banner>
  );
}
