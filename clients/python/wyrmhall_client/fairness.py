"""The fair-deal check: what the server reveals at the end, against what this client saw."""

import hashlib
from dataclasses import dataclass
from typing import Any, Literal

from wyrmhall_client.api import Api
from wyrmhall_client.errors import WyrmhallError
from wyrmhall_protocol.documents import Result
from wyrmhall_protocol.entries import digest


@dataclass(frozen=True, slots=True)
class FairDeal:
    """`incomplete` means that nothing was wrong but not all could be checked."""

    verdict: Literal["verified", "incomplete", "failed"]
    detail: str


async def check_deal(
    api: Api, table: str, seed_hash: str | None, result: Result, entropy: str | None
) -> FairDeal:
    """`seed_hash` is the first one seen, and `entropy` what the server took before the deal."""
    secret = result.get("secret")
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
    if entropy is None:
        return FairDeal("verified", "the secret matches its hash, and the replay its digest")
    if not any(_holds(entry, entropy) for entry in entries):
        return FairDeal("failed", "the replay lacks the entropy that the server accepted")
    return FairDeal(
        "verified", "the secret matches its hash, the replay its digest, and your entropy is in it"
    )


def _holds(entry: Any, entropy: str) -> bool:
    return isinstance(entry, dict) and entry.get("entropy") == entropy
