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
import "./account.css";

export default function AccountPage() {
  useTitle("Account");
  const user = me.value;
  if (!user) return null;
  return (
    <div class="page medium account-page">
      <div class="row spread">
        <h1>
          <bdi>{user.name}</bdi> <UserBadge user={user} />
        </h1>
        <a class="button" href={`/u/${user.id}`}>
          Profile and history
        </a>
      </div>
      <nav class="row even" aria-label="On this page">
        <a class="button small" href="#playing">
          Alerts, holidays
        </a>
        <a class="button small" href="#people">
          Privacy
        </a>
        <a class="button small" href="#account">
          Account
        </a>
      </nav>
      {!user.registered && (
        <div class="columns">
          <GuestSections user={user} />
        </div>
      )}
      <div class="columns" id="playing">
        <AlertSettings />
        <HolidaySettings />
        <MailSettings />
        <SettingsSection />
      </div>
      <div class="columns" id="people">
        <FriendSettings />
        <Section title="Blocked players">
          <BlockedUsers />
        </Section>
      </div>
      <div class="columns" id="account">
        {user.registered && <PasswordSection />}
        <DevicesSection />
        {user.registered && <BotsSection />}
        <DataSection />
        <LeaveSection user={user} />
      </div>
      <p class="muted">
        Wyrmhall’s own code and art are under the MIT licence, and the published games belong to
        their publishers. This app is built with libraries that have{" "}
        <a href="/notices.txt" target="_blank" rel="noopener">
          their own notices
        </a>
        .
      </p>
    </div>
  );
}
