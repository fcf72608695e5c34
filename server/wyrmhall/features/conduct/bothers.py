"""Whether a request could bother anyone, given the table as its sender sees it. It does no I/O."""

from typing import Any

from wyrmhall.match.answers import SnapshotAnswer
from wyrmhall_protocol.topics import play


def takes_an_open_seat(user: str, request: Any, seen: SnapshotAnswer) -> bool:
    """As against a seat that is the user's already, or to which they were invited."""
    public = seen.snapshot["public"]
    expected = {public.get("creator"), *seen.seated}
    expected.update(each["id"] for each in public.get("reserved", {}).values())
    return user not in expected and not public.get("private")


def changes_the_seating(user: str, request: Any, seen: SnapshotAnswer) -> bool:
    public = seen.snapshot["public"]
    repeats_a_join = user in seen.seated and request == play.Join(request.id, request.table)
    others = {public.get("creator"), *seen.seated} - {None, user}
    return public["status"] == "waiting" and bool(others) and not repeats_a_join


def seats_only_bots(user: str, request: play.AddBot, seen: SnapshotAnswer) -> bool:
    return not seen.seated and seen.snapshot["public"]["status"] == "waiting"


def stops_the_game(user: str, request: play.Pause, seen: SnapshotAnswer) -> bool:
    return _has_company(user, seen) and not seen.snapshot["public"].get("paused")


def takes_back_a_move(user: str, request: play.Undo, seen: SnapshotAnswer) -> bool:
    """An undo for an earlier prompt is a resend, which changes nothing."""
    prompt = seen.snapshot["prompt"]
    return _has_company(user, seen) and prompt is not None and prompt["n"] == request.n


def _has_company(user: str, seen: SnapshotAnswer) -> bool:
    seats = seen.snapshot["public"]["seats"].values()
    return any(seat.get("user", user) != user and not seat.get("resigned") for seat in seats)
