import type { Item } from "wyrmhall-client";
import { client } from "../../session/client";
import { useTimeLeft } from "../../session/useTimeLeft";
import { classes } from "../../ui/classes";
import { DismissButton } from "../../ui/DismissButton";
import { Icon } from "../../ui/Icon";
import { attempt } from "../../ui/toasts";
import { UserBadge } from "../../ui/UserBadge";
import { DAY_MS, plural, timeLeftWords } from "../../ui/words";
import { PlayerName } from "../people";
import { ItemText } from "./ItemText";
import { dismiss } from "./items";
import { kindOf } from "./kinds";

function ago(time: number): string {
  const ms = client.now() - time;
  if (ms < 60_000) return "just now";
  return `${ms < DAY_MS ? timeLeftWords(ms) : plural(Math.floor(ms / DAY_MS), "day")} ago`;
}

function TimeLeft({ until }: { until: number }) {
  return <span>· {timeLeftWords(useTimeLeft(until))} left</span>;
}

export function ItemRow({ item, fresh }: { item: Item; fresh: boolean }) {
  const { icon, waits, link = "Go to the table", Actions } = kindOf(item);
  const { user, table, expires_at } = item;
  const answerable = waits && Actions;
  return (
    <li class={classes("inbox-item", fresh && "fresh", item.kind === "time_warning" && "urgent")}>
      <Icon name={icon} />
      <div class="inbox-words">
        <p>
          <ItemText item={item} name={user && <PlayerName user={user} />} />
        </p>
        <p class="row muted">
          {fresh && <span class="badge gold">new</span>}
          {user && <UserBadge user={user} />}
          <span>{ago(item.created_at)}</span>
          {waits && expires_at && <TimeLeft until={expires_at} />}
        </p>
      </div>
      <div class="inbox-actions row">
        {table && !answerable && (
          <a class={classes("button small", waits && "primary")} href={`/t/${table}`}>
            {link}
          </a>
        )}
        {Actions && <Actions item={item} />}
      </div>
      {!answerable && <DismissButton onClick={() => attempt(dismiss([item]))} />}
    </li>
  );
}
