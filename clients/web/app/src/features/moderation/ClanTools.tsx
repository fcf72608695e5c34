import type { ClanBadge, ReportedClan } from "wyrmhall-client";
import { Emblem } from "../../ui/Emblem";
import { ActionButton } from "./ActionButton";

/** What a moderator can do to a clan. */
export function ClanTools({ clan, onDone }: { clan: ClanBadge; onDone?(): void }) {
  return (
    <div class="row">
      {(["rename_clan", "clear_clan", "close_clan"] as const).map((action) => (
        <ActionButton
          key={action}
          action={action}
          target={clan.id}
          subject={clan.name}
          onDone={onDone}
        />
      ))}
    </div>
  );
}

/** A clan's page as it was when it was reported. */
export function ClanCopy({ clan }: { clan: ReportedClan }) {
  return (
    <section class="panel stack" aria-label="Clan">
      <h2>
        <Emblem clan={clan} size={32} />{" "}
        <a href={`/clans/${clan.id}`}>
          <bdi>{clan.name}</bdi>
        </a>
      </h2>
      <p class="muted">This is the clan as it was when it was reported.</p>
      {clan.description.split("\n").map((line, n) => (
        <p key={n} dir="auto">
          {line}
        </p>
      ))}
      <ClanTools clan={clan} />
    </section>
  );
}
