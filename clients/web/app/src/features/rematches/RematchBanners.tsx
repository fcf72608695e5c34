import { useEffect } from "preact/hooks";
import type { Offer, OfferEnded } from "wyrmhall-client";
import { gameName } from "../../catalog/games";
import { castersOf } from "../../catalog/terms";
import { path } from "../../router/location";
import { isAt, onTv } from "../../session/inGame";
import { useTimeLeft } from "../../session/useTimeLeft";
import { Banner } from "../../ui/Banner";
import { classes } from "../../ui/classes";
import { DismissButton } from "../../ui/DismissButton";
import { accepted, offers } from "./offers";
import { Answers } from "./Rematch";
import "./rematches.css";

const MOST_SHOWN = 3;

function OfferBanner({ offer }: { offer: Offer }) {
  // The push that ends it may have been lost.
  if (!useTimeLeft(offer.expires_at)) return null;
  const text = (
    <>
      <bdi>{offer.user.name}</bdi> wants a rematch of <b>{gameName(offer.game)}</b>.
      {offer.casters && ` ${castersOf(offer)} will see every hand.`}
    </>
  );
  return (
    <Banner label="Rematch" class={classes("gold", isAt(offer.table) && "in-result")} text={text}>
      <Answers next={offer.next} />
    </Banner>
  );
}

function AcceptedBanner({ user, next }: OfferEnded) {
  const dismiss = () => (accepted.value = null);
  const there = isAt(next);
  useEffect(() => void (there && dismiss()), [there]);
  const text = (
    <>
      <bdi>{user.name}</bdi> accepted the rematch.
    </>
  );
  return (
    <Banner label="Rematch" class="gold" text={text}>
      <a class="button small primary" href={`/t/${next}`}>
        Go to it
      </a>
      <DismissButton onClick={dismiss} />
    </Banner>
  );
}

/** An offer that is made again waits on the front page and in the result, and follows nobody. */
const belongsHere = ({ again, table, next }: Offer) =>
  !isAt(next) && path.value !== "/inbox" && (!again || isAt(table) || path.value === "/");

export function RematchBanners() {
  // An offer would tell a stream that a delayed match has ended.
  if (onTv()) return null;
  const shown = offers.value.filter(belongsHere).slice(0, MOST_SHOWN);
  return (
    <>
      {accepted.value && <AcceptedBanner {...accepted.value} />}
      {shown.map((offer) => (
        <OfferBanner key={offer.next} offer={offer} />
      ))}
    </>
  );
}
