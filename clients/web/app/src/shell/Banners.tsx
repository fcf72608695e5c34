import { UpdateBanner } from "../features/alerts";
import { ChallengeBanners } from "../features/challenges";
import { HolidayBanner } from "../features/holidays";
import { FoundBanner, QueueBanner } from "../features/matchmaking";
import { PartyBanner } from "../features/parties";
import { RematchBanners } from "../features/rematches";
import { CallBanners, ReminderBanners } from "../features/tournaments";
import { client, lockedOut, notice, status, trouble } from "../session/client";
import { inGame } from "../session/inGame";
import { DismissButton } from "../ui/DismissButton";
import { describeTrouble } from "../ui/errors";
import { Icon } from "../ui/Icon";

/** Notices about the connection, and from the operator. */
export function HallBanners() {
  return (
    <>
      {status.value === "reconnecting" && !lockedOut.value && (
        <div class="banner bad" role="alert">
          <Icon name="offline" />
          <span class="grow">
            The connection is lost. Reconnecting{inGame.value ? "; your seat is kept." : "…"}
          </span>
          <button type="button" class="button small" onClick={() => client.wake()}>
            Try now
          </button>
        </div>
      )}
      {status.value === "online" && trouble.value && (
        <div class="banner bad" role="alert">
          <Icon name="info" />
          <span class="grow">{describeTrouble(trouble.value)}</span>
        </div>
      )}
      {notice.value && (
        <div class="banner gold" role="alert">
          <Icon name="info" label="Notice:" />
          <span class="grow">{notice.value}</span>
          <DismissButton onClick={() => (notice.value = null)} />
        </div>
      )}
    </>
  );
}

/** Those, and the notices about games that await the user. */
export function Banners() {
  return (
    <div class="banners">
      <HallBanners />
      <CallBanners />
      <FoundBanner />
      <RematchBanners />
      <ChallengeBanners />
      <PartyBanner />
      <QueueBanner />
      <ReminderBanners />
      <HolidayBanner />
      <UpdateBanner />
    </div>
  );
}
