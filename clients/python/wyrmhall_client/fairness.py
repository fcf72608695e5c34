"""The fair-deal check: what the server reveals at the end, against what this client saw."""

import hashlib
from dataclasses import dataclass
from typing import Any, Literal

from wyrmhall_client.api import Api
from wyrmhall_client.errors import WyrmhallError
from wyrmhall_protocol.documents import Result
from wyrmhall_protocol.entries import digest

_MATCHES = "the secret matches its hash, the replay matches its digest"


@dataclass(frozen=True, slots=True)
class FairDeal:
    """`incomplete` means that nothing was wrong but not all could be checked."""

    verdict: Literal["verified", "incomplete", "failed"]
    detail: str


@dataclass(frozen=True, slots=True)
class Seen:
    """What a client knew before the end."""

    seed_hash: str | None
    entropy: str
    taken: bool
    """The server accepted the entropy before the deal."""
    awaited: bool
    """The deal waited for this seat's `ready`, which another socket may have sent first."""
    seated: bool = False
    """It had a seat, so the deal is verified only if its entropy is in it."""


async def check_deal(api: Api, table: str, result: Result, seen: Seen) -> FairDeal:
    secret, seed_hash = result.get("secret"), seen.seed_hash
    if seed_hash is None:
        return FairDeal("incomplete", "the table showed no seed hash before it ended")
    if not isinstance(secret, str) or hashlib.sha256(secret.encode()).hexdigest() != seed_hash:
        return FairDeal("failed", "the revealed secret does not match the table's seed hash")
    try:
        replay = await api.replay(table)
    except WyrmhallError as error:
        return FairDeal(
            "incomplete", f"the secret matches its hash, but no replay came to check ({error})"
        )
    entries = replay.get("entries")
    intact = isinstance(entries, list) and digest(entries) == result.get("digest")
    if not isinstance(entries, list) or not (intact or replay.get("name_erased") is True):
        return FairDeal("failed", "the replay does not match the digest in the result")
    entries = [each for each in entries if isinstance(each, dict)]
    if intact and seen.entropy in _dealt_entropy(entries):
        return FairDeal("verified", f"{_MATCHES}, and your entropy is in the deal")
    recorded = any(each.get("entropy") == seen.entropy for each in entries)
    if seen.taken and not recorded:
        return FairDeal("failed", "the replay lacks the entropy that the server accepted")
    if not intact:
        return FairDeal(
            "incomplete",
            "the secret matches its hash, but the digest cannot be checked: the server says that "
            "a player's name has been erased from the replay",
        )
    if seen.awaited and not recorded:
        return FairDeal(
            "incomplete",
            "the replay lacks your entropy, which is in order only if another of your connections "
            "passed the ready check first",
        )
    if seen.seated:
        return FairDeal("incomplete", f"{_MATCHES}, but this client's entropy is not in the deal")
    return FairDeal("verified", _MATCHES)


@dataclass(slots=True)
class _Occupant:
    user: object
    entropy: object = None
    ready: bool = False


def _dealt_entropy(entries: list[dict[str, Any]]) -> list[object]:
    """Each seat's entropy at the start. A later one replaces it, and it leaves with its user."""
    created = entries[0] if entries else {}
    seats: dict[int, _Occupant] = {}
    for entry in entries:
        match entry:
            case {"kind": "join", "seat": int(seat), "user": {"id": user}}:
                former = next((at for at, each in seats.items() if each.user == user), None)
                if former == seat:
                    seats[seat].entropy = entry.get("entropy")
                else:
                    kept = None if former is None else seats.pop(former).entropy
                    seats[seat] = _Occupant(user, entry.get("entropy") or kept)
            case {"kind": "carry_over", "guest": guest, "user": {"id": user}}:
                for occupant in (each for each in seats.values() if each.user == guest):
                    occupant.user = user
            case {"kind": "add_bot", "seat": int(seat)}:
                seats[seat] = _Occupant(None, ready=True)
            case {"kind": "leave", "seat": int(seat)}:
                seats.pop(seat, None)
            case {"kind": "ready", "seat": int(seat)} if seat in seats:
                seats[seat].ready = True
                seats[seat].entropy = entry.get("entropy") or seats[seat].entropy
            case {"kind": "absent", "seats": list(absent)}:
                for occupant in (each for at, each in seats.items() if at in absent):
                    occupant.ready = True
        ready = not created.get("ready_check") or all(each.ready for each in seats.values())
        if ready and len(seats) == created.get("size"):
            return [each.entropy for each in seats.values()]
    return []
