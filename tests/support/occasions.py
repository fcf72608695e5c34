"""What the tests that go through every route need: a clan, and a tournament with a date."""

import secrets

_HOUR_MS = 3_600_000


def new_clan():
    return {"name": f"Clan {secrets.token_hex(5)}"}


def dated_tournament(now):
    event = {"name": "Club night", "game": "dragonheart", "seats": 2, "format": "swiss"}
    return event | {"starts_at": now + _HOUR_MS}


def names_from(wire):
    """Makes both on a blocking wire, and gives the routes' parameters."""
    event = dated_tournament(wire.ask("ping")["time"])
    return {
        "clan": wire.ask("clan_create", **new_clan())["clan"],
        "tournament": wire.ask("tournament_create", **event)["tournament"],
    }
