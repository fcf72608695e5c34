import { me } from "../../session/client";
import { UserBadge } from "../../ui/UserBadge";
import { useTitle } from "../../ui/useTitle";
import { BlockedUsers } from "../blocks";
import { DataSection } from "../privacy";
import { BotsSection } from "./BotsSection";
import { DevicesSection } from "./DevicesSection";
import { GuestSections } from "./GuestSections";
import { LeaveSection } from "./LeaveSection";
import { PasswordSection } from "./PasswordSection";
import { Section } from "./Section";
import { SettingsSection } from "./SettingsSection";

export default function AccountPage() {
  useTitle("Account");
  const user = me.value;
  if (!user) return null;
  return (
    <div class="page medium">
      <div class="row spread">
        <h1>
          <bdi>{user.name}</bdi> <UserBadge user={user} />
        </h1>
        <a class="button" href={`/u/${user.id}`}>
          Profile and history
        </a>
      </div>
      <div class="columns">
        {user.registered ? <PasswordSection /> : <GuestSections user={user} />}
        {user.registered && <BotsSection />}
        <SettingsSection />
        <Section title="Blocked players">
          <BlockedUsers />
        </Section>
        <DevicesSection />
        <DataSection />
        <LeaveSection user={user} />
      </div>
    </div>
  );
}
