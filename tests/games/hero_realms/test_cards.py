"""Every card: what is printed on it, and what each ability gives when offers are declined."""

from collections import Counter

import pytest

from tests.games.hero_realms.table import GAME, Table, deal


def gives(gold=0, combat=0, health=0, cards=0, discards=0, stuns=0):
    return Counter(
        gold=gold, combat=combat, health=health, cards=cards, discards=discards, stuns=stuns
    )


NOTHING = gives()

# Cost, copies, then what playing it gives, its ally ability, and its sacrifice ability.
ACTIONS = {
    "imperial": {
        "close-ranks": (3, 1, gives(combat=5), gives(health=6), None),
        "command": (5, 1, gives(gold=2, combat=3, health=4, cards=1), None, None),
        "domination": (7, 1, gives(combat=6, health=6, cards=1), NOTHING, None),
        "rally-the-troops": (4, 1, gives(combat=5, health=5), NOTHING, None),
        "recruit": (2, 3, gives(gold=2, health=3), gives(gold=1), None),
        "taxation": (1, 3, gives(gold=2), gives(health=6), None),
        "word-of-power": (6, 1, gives(cards=2), gives(health=5), gives(combat=5)),
    },
    "guild": {
        "bribe": (3, 3, gives(gold=3), NOTHING, None),
        "death-threat": (3, 1, gives(combat=1, cards=1), gives(stuns=1), None),
        "deception": (5, 1, gives(gold=2, cards=1), NOTHING, None),
        "fire-bomb": (8, 1, gives(combat=8, stuns=1, cards=1), None, gives(combat=5)),
        "hit-job": (4, 1, gives(combat=7), gives(stuns=1), None),
        "intimidation": (2, 2, gives(combat=5), gives(gold=2), None),
        "profit": (1, 3, gives(gold=2), gives(combat=4), None),
        "smash-and-grab": (6, 1, gives(combat=6), None, None),
    },
    "necros": {
        "dark-energy": (4, 1, gives(combat=7), gives(cards=1), None),
        "dark-reward": (5, 1, gives(gold=3), gives(combat=6), None),
        "death-touch": (1, 3, gives(combat=2), gives(combat=2), None),
        "influence": (2, 3, gives(gold=3), None, gives(combat=3)),
        "life-drain": (6, 1, gives(combat=8), gives(cards=1), None),
        "the-rot": (3, 2, gives(combat=4), gives(combat=3), None),
    },
    "wild": {
        "elven-curse": (3, 2, gives(combat=6, discards=1), gives(combat=3), None),
        "elven-gift": (2, 3, gives(gold=2), gives(combat=4), None),
        "natures-bounty": (4, 1, gives(gold=4), gives(discards=1), gives(combat=4)),
        "rampage": (6, 1, gives(combat=6), None, None),
        "spark": (1, 3, gives(combat=3, discards=1), gives(combat=2), None),
        "wolf-form": (5, 1, gives(combat=8, discards=1), None, gives(discards=1)),
    },
}
# Cost, copies, defense, guard, then what expending it gives, and its ally ability.
CHAMPIONS = {
    "imperial": {
        "arkus": (8, 1, 6, True, gives(combat=5, cards=1), gives(health=6)),
        "cristov": (5, 1, 5, True, gives(combat=2, health=3), gives(cards=1)),
        "darian": (4, 1, 5, False, gives(combat=3), None),
        "kraka": (6, 1, 6, False, gives(health=2, cards=1), gives(health=2)),
        "man-at-arms": (3, 2, 4, True, gives(combat=2), None),
        "master-weyan": (4, 1, 4, True, gives(combat=3), None),
        "tithe-priest": (2, 2, 3, False, gives(gold=1), None),
    },
    "guild": {
        "borg": (6, 1, 6, True, gives(combat=4), None),
        "myros": (5, 1, 3, True, gives(gold=3), gives(combat=4)),
        "parov": (5, 1, 5, True, gives(combat=3), gives(cards=1)),
        "rake": (7, 1, 7, False, gives(combat=4), None),
        "rasmus": (4, 1, 5, False, gives(gold=2), NOTHING),
        "street-thug": (3, 2, 4, False, gives(gold=1), None),
    },
    "necros": {
        "cult-priest": (3, 2, 4, False, gives(gold=1), gives(combat=4)),
        "death-cultist": (2, 2, 3, True, gives(combat=2), None),
        "krythos": (7, 1, 6, False, gives(combat=3), None),
        "lys": (6, 1, 5, True, gives(combat=2), None),
        "rayla": (4, 1, 4, False, gives(combat=3), gives(cards=1)),
        "tyrannor": (8, 1, 6, True, gives(combat=4), gives(cards=1)),
        "varrick": (5, 1, 3, False, NOTHING, gives(cards=1)),
    },
    "wild": {
        "broelyn": (4, 1, 6, False, gives(gold=2), gives(discards=1)),
        "cron": (6, 1, 6, False, gives(combat=5), gives(cards=1)),
        "dire-wolf": (5, 1, 5, True, gives(combat=3), gives(combat=4)),
        "grak": (8, 1, 7, True, gives(combat=6), NOTHING),
        "orc-grunt": (3, 2, 3, True, gives(combat=2), gives(cards=1)),
        "torgen-rocksplitter": (7, 1, 7, True, gives(combat=4, discards=1), None),
        "wolf-shaman": (2, 2, 4, False, gives(combat=2), None),
    },
}
FRIEND = {"imperial": "taxation", "guild": "profit", "necros": "influence", "wild": "spark"}


def rows(cards):
    return [(card, faction, row) for faction in cards for card, row in cards[faction].items()]


def tally(table):
    me, foe = table.me, table.foe
    return gives(me.gold, me.combat, me.health, len(me.hand), foe.must_discard, len(foe.discard))


def outcome(table, do, **fields):
    """What a move gives once its questions have had their default answers; None if not legal."""
    if not table.moves(do, **fields):
        return None
    table.foe.play.clear()
    table.field(1, "cron")
    before = tally(table)
    table.do(do, **fields)
    while "asked" in table.board(0):
        table.do(**table.moves()[0])
    after = tally(table)
    after.subtract(before)
    after["cards"] += do == "play"
    return after


def ally_outcome(table, card, faction):
    assert not table.moves("use", ability="ally")
    table.play(FRIEND[faction])
    return outcome(table, "use", ability="ally", piece=f"{card}.1")


@pytest.mark.parametrize(("card", "faction", "row"), rows(ACTIONS))
def test_action(card, faction, row):
    cost, _, primary, ally, sacrifice = row
    table = Table()
    face = table.board()["cards"][card]
    assert (face["type"], face["faction"], face["cost"]) == ("action", faction, cost)
    table.me.hand = (card,)
    assert outcome(table, "play", card=card) == primary
    assert ally_outcome(table, card, faction) == ally
    assert outcome(table, "use", ability="sacrifice", piece=f"{card}.1") == sacrifice
    assert table.state.sacrificed == ((card,) if sacrifice else ())


@pytest.mark.parametrize(("card", "faction", "row"), rows(CHAMPIONS))
def test_champion(card, faction, row):
    cost, _, defense, guard, expend, ally = row
    table = Table()
    face = table.board()["cards"][card]
    assert (face["type"], face["faction"], face["cost"]) == ("champion", faction, cost)
    assert (face["defense"], face["guard"]) == (defense, guard)
    table.me.hand = (card,)
    assert outcome(table, "play", card=card) == NOTHING
    assert outcome(table, "use", ability="expend") == expend
    assert not table.moves("use")
    assert ally_outcome(table, card, faction) == ally


@pytest.mark.parametrize(
    ("card", "primary", "sacrifice"),
    [
        ("gold", gives(gold=1), None),
        ("ruby", gives(gold=2), None),
        ("dagger", gives(combat=1), None),
        ("shortsword", gives(combat=2), None),
        ("fire-gem", gives(gold=2), gives(combat=3)),
    ],
)
def test_item(card, primary, sacrifice):
    table = Table()
    table.me.hand = (card,)
    assert outcome(table, "play", card=card) == primary
    assert outcome(table, "use", ability="sacrifice") == sacrifice


def test_the_box_holds_eighty_market_cards_sixteen_gems_and_the_starting_decks():
    market = Counter({card: row[1] for card, _, row in rows(ACTIONS) + rows(CHAMPIONS)})
    assert (len(market), market.total()) == (54, 80)
    rest = Counter({"fire-gem": 16, "gold": 14, "ruby": 2, "dagger": 2, "shortsword": 2})
    assert GAME.census(deal()) == market + rest


def test_card_text_is_worded_from_the_effects():
    cards = Table().board()["cards"]
    assert cards["close-ranks"]["primary"] == {
        "text": "Gain 5 combat. Gain 2 combat per champion you have in play.",
        "combat": 5,
        "rest": "Gain 2 combat per champion you have in play.",
        "brief": "Gain 2 combat per champion",
        "timing": "plain",
    }
    assert cards["darian"]["expend"]["text"] == "Gain 3 combat or gain 4 health."
    assert cards["rampage"]["primary"]["rest"] == (
        "You may draw up to 2 cards; if you do, discard as many."
    )


@pytest.mark.parametrize(
    ("card", "ability", "timing", "brief"),
    [
        ("fire-bomb", "primary", "aims", "Stun, draw 1"),
        ("deception", "ally", "aims", "Next buy to hand"),
        ("bribe", "ally", "stacks", "Next action to deck"),
        ("varrick", "expend", "stacks", "Recover a champion"),
        ("rampage", "primary", "sifts", "May draw 2, then discard as many"),
        ("lys", "expend", "sifts", "May sacrifice 1, then gain 2 combat"),
        ("darian", "expend", "asks", "Gain 3 combat or gain 4 health"),
        ("command", "primary", "draws", "Draw 1"),
        ("spark", "primary", "plain", "Foe discards"),
    ],
)
def test_an_ability_has_a_timing_and_a_few_words(card, ability, timing, brief):
    face = Table().board()["cards"][card][ability]
    assert (face["timing"], face["brief"]) == (timing, brief)
