import itertools

import pytest

from tests.games.reign_of_dragoness.positions import GAME, offered, position, run
from wyrmhall.engine import Playout


def leads(hand, pattern=None, seats=2):
    others = [f"safyre-{13 - seat}" for seat in range(1, seats)]
    return offered(position(hand, *others), pattern)


def replies(lead, hand):
    cards = " ".join(card.split("=")[0] for card in lead.split())
    play = position(f"{cards} aetherie-1", hand)
    run(play, lead)
    return offered(play)


def test_a_set_is_two_to_five_of_a_number():
    sets = leads("lochen-4 frond-4 cyklone-4 aetherie-4 safyre-4 knight", "set")
    sizes = [len(cards.split()) for cards in sets]
    assert {size: sizes.count(size) for size in sizes} == {2: 15, 3: 20, 4: 15, 5: 6}


def test_a_run_is_three_to_five_in_a_row_of_any_suits():
    runs = leads("lochen-2 frond-3 lochen-4 safyre-5 cyklone-6 frond-7", "run")
    assert [len(cards.split()) for cards in runs] == [3, 3, 3, 3, 4, 4, 4, 5, 5]
    assert runs[0] == "lochen-2 frond-3 lochen-4"


def test_a_run_neither_wraps_nor_skips():
    assert leads("frond-12 dragoness frond-1 frond-2 frond-4 frond-5", "run") == []


def test_the_dragoness_is_a_single_or_ends_a_run_but_joins_no_set():
    assert leads("frond-11 frond-12 dragoness") == [
        "frond-11",
        "frond-12",
        "dragoness",
        "frond-11 frond-12 dragoness",
    ]
    assert leads("dragoness knight", "set") == []


def test_no_wild_stands_for_the_13():
    assert leads("frond-11 frond-12 knight", "run") == ["knight=10 frond-11 frond-12"]


def test_alone_the_wilds_are_8_9_and_12():
    assert leads("knight squire page", "single") == ["page=8", "squire=9", "knight=12"]


@pytest.mark.parametrize(
    ("wild", "numbers"), [("page", range(1, 9)), ("squire", range(9, 13)), ("knight", range(1, 13))]
)
def test_a_wild_pairs_with_the_numbers_of_its_range(wild, numbers):
    assert [n for n in range(1, 13) if leads(f"frond-{n} {wild}", "set")] == list(numbers)


def test_a_pattern_may_be_only_wilds():
    assert leads("page squire knight", "run") == [
        "page=7 knight=8 squire=9",
        "page=8 knight=9 squire=10",
        "page=8 squire=9 knight=10",
    ]


def test_twin_wilds_are_listed_once():
    assert leads("page page frond-3", seats=6) == [
        "frond-3",
        "page=8",
        "page=1 page=1",
        "page=2 page=2",
        "page=3 page=3",
        "page=3 frond-3",
        *(f"page={n} page={n}" for n in range(4, 9)),
        "page=3 page=3 frond-3",
        "page=1 page=2 frond-3",
        "page=2 frond-3 page=4",
        "frond-3 page=4 page=5",
    ]


def test_of_equivalent_declarations_only_the_lowest_is_listed():
    runs = leads("page knight frond-5", "run")
    assert [cards for cards in runs if cards.endswith("frond-5")] == ["page=3 knight=4 frond-5"]


def test_a_reply_has_the_same_kind_and_size():
    hand = "frond-7 cyklone-7 safyre-7 frond-8 frond-9 frond-10"
    assert replies("lochen-2 frond-2 cyklone-2", hand) == ["pass", "frond-7 cyklone-7 safyre-7"]
    assert replies("lochen-2 frond-3 frond-4", "frond-7 frond-8 frond-9 frond-10") == [
        "pass",
        "frond-7 frond-8 frond-9",
        "frond-8 frond-9 frond-10",
    ]


def test_the_number_counts_before_the_suit():
    hand = "safyre-4 frond-5 aetherie-5 lochen-6"
    assert replies("cyklone-5", hand) == ["pass", "aetherie-5", "lochen-6"]


def test_a_set_is_as_strong_as_its_best_suit():
    assert replies("cyklone-5 aetherie-5", "lochen-5 frond-5 safyre-5") == [
        "pass",
        "lochen-5 safyre-5",
        "frond-5 safyre-5",
    ]


def test_a_run_is_as_strong_as_its_last_card():
    lead = "safyre-3 safyre-4 cyklone-5"
    assert replies(lead, "lochen-3 lochen-4 frond-5 aetherie-5") == [
        "pass",
        "lochen-3 lochen-4 aetherie-5",
    ]


def test_equal_does_not_beat():
    assert replies("lochen-8", "page frond-8") == ["pass", "frond-8"]
    assert replies("squire=9", "lochen-9 frond-9") == ["pass", "frond-9"]


def test_the_knight_is_gylden_even_in_a_deck_without_that_suit():
    assert replies("aetherie-6 safyre-6", "lochen-6 knight") == ["pass", "lochen-6 knight=6"]
    assert replies("knight=12", "safyre-12 dragoness") == ["pass", "dragoness"]


SUITS = ["lochen", "frond", "cyklone", "aetherie", "safyre", "ridge", "merc", "gylden"]
WILDS = {
    "page": (0, range(1, 9), 8),
    "squire": (0, range(9, 13), 9),
    "knight": (7, range(1, 13), 12),
}


def readings(card, alone):
    if card in WILDS:
        suit, numbers, single = WILDS[card]
        return [(number, suit) for number in ([single] if alone else numbers)]
    if card == "dragoness":
        return [(13, 0)]
    suit, number = card.split("-")
    return [(int(number), SUITS.index(suit))]


def by_brute_force(hand):
    found = set()
    for size in range(1, 6):
        for cards in itertools.combinations(sorted(hand), size):
            for reading in itertools.product(*(readings(card, size == 1) for card in cards)):
                numbers = sorted(number for number, _ in reading)
                if numbers[0] == numbers[-1]:
                    found.add((cards, "set" if size > 1 else "single", max(reading)))
                elif size > 2 and numbers == list(range(numbers[0], numbers[0] + size)):
                    found.add((cards, "run", max(reading)))
    return found


@pytest.mark.parametrize("wilds", ["", "knight", "page squire dragoness", "page page knight"])
def test_the_leads_are_those_that_brute_force_finds_each_once(wilds):
    dealt = Playout(GAME, 8, seed=wilds).private(0)["hand"]
    hand = [card for card in dealt if "-" in card and card != "lochen-1"][:8] + wilds.split()
    spare = [f"{suit}-{n}" for suit in SUITS for n in (5, 6) if f"{suit}-{n}" not in hand]
    listed = []
    for move in position(" ".join(hand), *spare[:7]).moves(0):
        top = next(r for r in readings(move["cards"][-1], False) if r[0] == move["numbers"][-1])
        listed.append((tuple(sorted(move["cards"])), move["pattern"], top))
    assert sorted(listed) == sorted(by_brute_force(hand))
