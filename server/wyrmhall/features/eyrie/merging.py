"""Joins a guest's Eyrie to that of the account to which they sign in."""

from wyrmhall.features.eyrie.deed import Deed
from wyrmhall.features.eyrie.goods import add_goods
from wyrmhall.features.eyrie.master import Master
from wyrmhall.features.eyrie.numbers import NUMBERS
from wyrmhall.features.eyrie.travels import Travels
from wyrmhall.games.dragon_arena.teams import TEAM_SIZE
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.fields import DAY_MS

_NEW_MS = NUMBERS.merging.new_for_days * DAY_MS


def merge(guest: Master, deed: Deed) -> None:
    heir, now, most = deed.master, deed.now, NUMBERS.merging.most_dragons
    if len(heir.dragons) + len(guest.dragons) > most:
        raise Refusal(
            "rate_limited", f"two Eyries can join with {most} dragons; release some first"
        )
    if _admit_winnings(heir, guest, now):
        add_goods(heir.goods, guest.goods)
        for clan, gifts in guest.gifts.items():
            add_goods(heir.gifts.setdefault(clan, {}), gifts)
        heir.wins += guest.wins
        heir.last_reward = guest.last_reward or heir.last_reward
    # One person earns care at one rate, so an Eyrie that was earning all along keeps its own.
    if not heir.has_hatched:
        heir.care, heir.care_at, heir.began_at = guest.care, guest.care_at, guest.began_at
        heir.merged_at = heir.merged_at or guest.merged_at
    heir.rewards = heir.rewards.plus(guest.rewards.today(now), now)
    heir.takes = heir.takes.plus(guest.takes.today(now), now)

    heir.dragons += guest.dragons
    heir.team = (heir.team + guest.team)[:TEAM_SIZE]
    heir.favourite = heir.favourite or guest.favourite
    heir.artifact = heir.artifact or guest.artifact
    heir.artifacts = _union(heir.artifacts, guest.artifacts)
    heir.travels = merge_travels(heir.travels, guest.travels)
    for species, growth in guest.raised.items():
        heir.raised[species] = max(heir.raised.get(species, 0), growth)
    for species, foods in guest.foods_tried.items():
        heir.foods_tried[species] = _union(heir.foods_tried.get(species, []), foods)


def merge_travels(heir: Travels, guest: Travels) -> Travels:
    """All that either has seen. If both are on a trip, the guest's ends with what it has found."""
    return Travels(
        visits={
            site: heir.visits.get(site, 0) + guest.visits.get(site, 0)
            for site in heir.visits | guest.visits
        },
        secrets=_union(heir.secrets, guest.secrets),
        ended=heir.ended or guest.ended,
        seen={
            site: _union(heir.seen.get(site, []), guest.seen.get(site, []))
            for site in heir.seen | guest.seen
        },
        memories=guest.memories | heir.memories,
        told_news=_union(heir.told_news, guest.told_news),
        since_rare_egg=max(heir.since_rare_egg, guest.since_rare_egg),
        trip=heir.trip or guest.trip,
        last_trip=guest.last_trip or heir.last_trip,
    )


def _admit_winnings(heir: Master, guest: Master, now: int) -> bool:
    """Each new guest has care to spend, so a string of them would be an endless source of goods."""
    both_have_played = (heir.has_hatched or _has_winnings(heir)) and _has_winnings(guest)
    if not both_have_played or not _is_new(guest.began_at, now):
        return True
    if _is_new(heir.merged_at, now) or _is_new(guest.merged_at, now):
        return False
    heir.merged_at = now
    return True


def _has_winnings(master: Master) -> bool:
    return bool(master.goods or master.wins or any(master.gifts.values()))


def _is_new(at: int | None, now: int) -> bool:
    return at is not None and now - at < _NEW_MS


def _union(first: list[str], second: list[str]) -> list[str]:
    return list(dict.fromkeys(first + second))
