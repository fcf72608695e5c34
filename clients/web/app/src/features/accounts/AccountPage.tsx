import { me } from "../../session/client";
import { Section } from "../../ui/Section";
import { UserBadge } from "../../ui/UserBadge";
import { useTitle } from "../../ui/useTitle";
import { AlertSettings } from "../alerts";
import { BlockedUsers } from "../blocks";
import { FriendSettings } from "../friends";
import { HolidaySettings } from "../holidays";
import { MailSettings } from "../mail";
import { DataSection } from "../privacy";
import { BotsSection } from "./BotsSection";
import { DevicesSection } from "./DevicesSection";
import { GuestSections } from "./GuestSections";
import { LeaveSection } from "./LeaveSection";
import { PasswordSection } from "./PasswordSection";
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
        <AlertSettings />
        <MailSettings />
        <FriendSettings />
        <HolidaySettings />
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
