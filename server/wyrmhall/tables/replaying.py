"""Rebuilds a stored table's match, or says why this node cannot."""

import msgspec

from wyrmhall.match.checksum import checksum
from wyrmhall.match.games import rules_for
from wyrmhall.match.restore import restore, salvage
from wyrmhall.match.views import Views
from wyrmhall.tables.rows import StoredTable
from wyrmhall_protocol.entries import decode_entry


class Unplayable(Exception):
    """This node's code cannot go on with a match. Another node's may, so it is left as it is.

    Players are shown the reason, so it must not quote the rules' own error.
    """


def replay(stored: StoredTable) -> Views:
    if (game := rules_for(stored.game, stored.rules)) is None:
        raise Unplayable(f"this node lacks version {stored.rules} of the rules of {stored.game}")
    try:
        views = Views(restore(game, stored.secret, stored.entries))
        same = stored.checksum is None or checksum(views) == stored.checksum
    except Exception as error:
        reason = _unreadable_entry(stored) or f"the rules of {game.id} no longer replay it"
        raise Unplayable(reason) from error
    if not same:
        raise Unplayable(f"{game.id} has been edited, and still has version {stored.rules}")
    return views


def seats_only(stored: StoredTable) -> Views | None:
    """Enough of an unplayable match to abort it, if its game and its first entry are known."""
    game = rules_for(stored.game, stored.rules)
    try:
        return None if game is None else Views(salvage(game, stored.secret, stored.entries))
    except Exception:
        return None


def _unreadable_entry(stored: StoredTable) -> str | None:
    for seq, encoded in enumerate(stored.entries, 1):
        try:
            decode_entry(encoded)
        except (msgspec.DecodeError, UnicodeDecodeError):
            return f"entry {seq} cannot be read; it is damaged, or from a newer release"
    return None
