"""A record against someone, and past ratings."""

from sqlalchemy import update

from tests.features.friends.kit import account
from tests.support.rated import make_moves
from tests.support.wire import start_table
from wyrmhall.features.profiles import head_to_head, past_seats
from wyrmhall.features.ratings.feature import RatingsFeature
from wyrmhall.tables.schema import seats
from wyrmhall_protocol.fields import DAY_MS

CLOCK = {"turn_ms": 60_000, "bank_ms": 600_000}


async def lose(hall, loser, *others, **setup):
    table = await start_table([loser, *others], **setup)
    if setup.get("rated"):
        await make_moves([loser, *others], table)
    await loser.ask("resign", table=table)
    await hall.settle()
    return table


async def record(one, other):
    games = (await one.ask("head_to_head", user=other.user["id"]))["games"]
    return {game: {key: n for key, n in tally.items() if n} for game, tally in games.items()}


async def test_the_chart_ends_at_the_current_rating_also_after_voiding(hall, monkeypatch):
    monkeypatch.setattr(past_seats, "PAGE_ROWS", 2)
    ada, bo = await account(hall, "Ada"), await account(hall, "Bo")

    async def current():
        return (await hall.get("/api/users/Ada")).json()["ratings"]["dragonheart"]["rating"]

    async def curve():
        return (await hall.get("/api/users/Ada/ratings")).json()["games"]["dragonheart"]

    tables, points = [], []
    for order in ((bo, ada), (ada, bo), (bo, ada)):
        tables.append(await lose(hall, *order, rated=True, clock=CLOCK))
        points.append({"day": hall.clock.now() // DAY_MS * DAY_MS, "rating": await current()})
        await lose(hall, ada, bo)
        await hall.advance(DAY_MS)
    store = hall.nodes[0].store
    # As release 0.1.0 stored them.
    await store.execute(update(seats).values(ended_at=None, sigma_change=None))
    assert await curve() == {"before": 1500, "points": points}

    await RatingsFeature(store, hall.clock).void_match(tables[1])
    after = await curve()
    assert after == {"before": 1500, "points": [points[0], points[2] | {"rating": await current()}]}
    assert await record(ada, bo) == {"dragonheart": {"wins": 2, "losses": 3}}

    for module in (past_seats, head_to_head):
        monkeypatch.setattr(module, "MAX_TABLES", 2)
    assert await curve() == {"before": points[0]["rating"], "points": after["points"][1:]}
    assert not (await ada.ask("head_to_head", user="Bo"))["complete"]


async def test_a_record_has_private_matches_and_teammates_and_waits_for_a_delay(hall):
    ada, bo, cy, di = [await hall.dial() for _ in range(4)]
    await lose(hall, bo, ada, private=True)
    await lose(hall, ada, cy)
    await lose(hall, ada, bo, delay_ms=60_000)
    assert await record(ada, bo) == {"dragonheart": {"wins": 1}}
    await hall.advance(60_000)
    assert await record(bo, ada) == {"dragonheart": {"wins": 1, "losses": 1}}

    everyone = [ada, bo, cy, di]
    table = await start_table(everyone, "hero-realms", options={"format": "hydra"})
    ours, theirs = ([everyone[seat] for seat in team] for team in ada.views[table].public["teams"])
    for wire in theirs:
        await wire.ask("resign", table=table)
    await hall.settle()
    assert (await record(*ours))["hero-realms"] == {"together": 1}
    assert (await record(ours[0], theirs[0]))["hero-realms"] == {"wins": 1}
    assert (await ada.refusal("head_to_head", user=ada.user["id"])).code == "bad_request"
