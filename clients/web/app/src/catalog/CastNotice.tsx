import type { Public } from "wyrmhall-client";
import { me } from "../session/client";
import { Icon } from "../ui/Icon";
import { duration } from "../ui/words";
import { castersOf } from "./terms";
import "./cast-notice.css";

interface Props {
  /** Of the table, or else nobody is offered the desk. */
  id?: string;
  table: Pick<Public, "casters" | "delay_ms">;
}

export function casts({ casters }: Pick<Public, "casters">): boolean {
  return !!casters?.some(({ id }) => id === me.value?.id);
}

/** Who will see the players' hands, and how late. It is empty for a table with no casters. */
export function CastNotice({ id, table }: Props) {
  if (!table.casters) return null;
  const late = duration(table.delay_ms ?? 0);
  const own = casts(table);
  const see = table.casters.length > 1 ? "see" : "sees";
  return (
    <div class="note gold cast-notice" role="note" aria-label="Casters">
      <Icon name="microphone" />
      <p>
        {own
          ? `You are a caster. You see every hand, ${late} behind the players, and cannot play.`
          : `${castersOf(table)} ${see} every hand, ${late} behind the players, and may show them to an audience.`}{" "}
        {own && id && <a href={`/desk?table=${id}`}>Open your desk</a>}
      </p>
    </div>
  );
}
