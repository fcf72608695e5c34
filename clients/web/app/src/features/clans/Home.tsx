import { useState } from "preact/hooks";
import type { ClanView } from "wyrmhall-client";
import { hallAddress, me } from "../../session/client";
import { eyrieOpen } from "../../session/eyrie";
import { Copyable } from "../../ui/Copyable";
import { Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { ClanTools, isModerator, ReportDialog } from "../moderation";
import { ClanBattles, ClanEvents, SeasonTable } from "../tournaments";
import { Challenging } from "./Challenging";
import { Leaving } from "./Joining";
import { isMember, leads } from "./ranks";
import { clans } from "./requests";

export function Home({ view, reload }: { view: ClanView; reload(): void }) {
  const { clan, you } = view;
  const [reporting, setReporting] = useState(false);
  const founded = new Date(clan.created_at).toLocaleDateString(undefined, { dateStyle: "long" });
  return (
    <>
      {you === "owner" && !me.value?.registered && (
        <p class="note gold">
          You are a guest, known only to this browser. <a href="/account">Register</a>, so that you
          cannot lose your clan.
        </p>
      )}
      {!isMember(view) && <Challenging rival={clan} />}
      <Section title="About">
        {clan.description && (
          <p class="clan-description" dir="auto">
            {clan.description}
          </p>
        )}
        <p class="muted">Founded on {founded}.</p>
        {isMember(view) && (
          <Copyable label="Invitation link" text={`${hallAddress()}/clans/${clan.id}`} />
        )}
        {isMember(view) && eyrieOpen.value && (
          <p>
            <a href="/eyrie/hoard">The clan’s hoard</a> has the food, shards and eggs that its
            dragon masters share.
          </p>
        )}
      </Section>
      {isMember(view) && <ClanBattles clan={clan} leads={leads(view)} />}
      <ClanEvents clan={clan.id} leads={leads(view)} />
      <SeasonTable clan={clan.id} />
      {isModerator.value && you !== "owner" && (
        <Section title="For moderators">
          <ClanTools clan={clan} onDone={reload} />
        </Section>
      )}
      <div class="row">
        {isMember(view) && <Leaving view={view} />}
        {you !== "owner" && (
          <button type="button" class="button quiet" onClick={() => setReporting(true)}>
            <Icon name="flag" /> Report the clan
          </button>
        )}
      </div>
      {reporting && (
        <ReportDialog
          subject={clan.name}
          reasons={["name", "abuse", "spam", "cheating", "other"]}
          attached={`The clan’s page${isMember(view) ? " and chat are" : " is"} attached for you.`}
          report={(reason, text) => clans().report(clan.id, { reason, text })}
          onClose={() => setReporting(false)}
        />
      )}
    </>
  );
}
