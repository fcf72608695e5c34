import type { ClanSummary } from "wyrmhall-client";
import { Emblem } from "../../ui/Emblem";
import { plural } from "../../ui/words";

export function sizeAndDoor({ size, open }: ClanSummary): string {
  return `${plural(size, "member")} · ${open ? "Open to all" : "By request"}`;
}

export function ClanCard({ clan, badge }: { clan: ClanSummary; badge?: string }) {
  return (
    <a class="panel clan-card" href={`/clans/${clan.id}`}>
      <Emblem clan={clan} size={64} />
      <span class="grow">
        <b>
          <bdi>{clan.name}</bdi> {badge && <span class="badge gold">{badge}</span>}
        </b>
        <small class="muted">{sizeAndDoor(clan)}</small>
        {clan.description && (
          <span class="clan-blurb" dir="auto">
            {clan.description}
          </span>
        )}
      </span>
    </a>
  );
}
