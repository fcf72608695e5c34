"""The fair-deal check: what the server reveals at the end, against what this client saw."""

import hashlib
from dataclasses import dataclass
from typing import Literal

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


async def check_deal(api: Api, table: str, result: Result, seen: Seen) -> FairDeal:
    secret, seed_hash = result.get("secret"), seen.seed_hash
    if seed_hash is None:
        return FairDeal("incomplete", "the table showed no seed hash before it ended")
    if not isinstance(secret, str) or hashlib.sha256(secret.encode()).hexdigest() != seed_hash:
        return FairDeal("failed", "the revealed secret does not match the table's seed hash")
    try:
        entries = (await api.replay(table)).get("entries")
    except WyrmhallError as error:
        return FairDeal(
            "incomplete", f"the secret matches its hash, but no replay came to check ({error})"
        )
    if not isinstance(entries, list) or digest(entries) != result.get("digest"):
        return FairDeal("failed", "the replay does not match the digest in the result")
    if any(isinstance(each, dict) and each.get("entropy") == seen.entropy for each in entries):
        return FairDeal("verified", f"{_MATCHES}, and your entropy is in the deal")
    if seen.taken:
        return FairDeal("failed", "the replay lacks the entropy that the server accepted")
    if seen.awaited:
        return FairDeal(
            "incomplete",
            "the replay lacks your entropy, which is in order only if another of your connections "
            "passed the ready check first",
        )
    return FairDeal("verified", _MATCHES)
