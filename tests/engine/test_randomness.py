import hashlib
import itertools
from collections import Counter

import pytest

from wyrmhall.engine.randomness import FastRandom, Random, derive_seed, hash_secret, new_secret


def words(seed):
    """The stream, written again from its description."""
    for block in itertools.count():
        digest = hashlib.sha256(seed + block.to_bytes(8, "big")).hexdigest()
        yield from (int(digest[at : at + 8], 16) for at in range(0, 64, 8))


def below(stream, bound):
    return next(word for word in stream if word < 2**32 // bound * bound) % bound


def test_the_words_are_sha256_in_counter_mode():
    random = Random("wyrmhall")
    drawn = [random.word() for _ in range(20)]
    assert drawn == list(itertools.islice(words(b"wyrmhall"), 20))
    assert drawn[:2] == [0x1641BE32, 0xE0C178A6]
    assert random.drawn == 20


@pytest.mark.parametrize("bound", [1, 6, 105, 2**31 + 1, 2**32])
def test_a_draw_matches_the_description(bound):
    random, stream = Random(b"seed"), words(b"seed")
    assert [random.below(bound) for _ in range(50)] == [below(stream, bound) for _ in range(50)]


def test_words_that_would_bias_a_draw_are_thrown_away():
    random = Random(0)
    low = sum(random.below(3 * 2**30) < 2**30 for _ in range(3000))
    assert 900 < low < 1100  # A plain remainder would give 1,500.
    assert random.drawn > 3800


def test_a_shuffle_is_fisher_yates_from_the_last_place():
    stream, expected = words(b"wyrmhall"), list(range(10))
    for last in reversed(range(1, 10)):
        other = below(stream, last + 1)
        expected[last], expected[other] = expected[other], expected[last]
    items = list(range(10))
    Random("wyrmhall").shuffle(items)
    assert items == expected == [6, 5, 4, 8, 1, 3, 0, 9, 7, 2]


@pytest.mark.parametrize("kind", [Random, FastRandom])
def test_every_order_is_about_as_likely(kind):
    random, orders = kind(1), Counter()
    for _ in range(6000):
        items = [0, 1, 2]
        random.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_dice_and_chances_keep_to_their_ranges():
    random = Random(2)
    assert {random.roll(10) for _ in range(200)} == set(range(1, 11))
    assert {(random.chance(0), random.chance(100)) for _ in range(500)} == {(False, True)}


@pytest.mark.parametrize("bound", [0, -1, 2**32 + 1])
def test_an_impossible_bound_is_refused(bound):
    with pytest.raises(ValueError, match="expected a bound from 1"):
        Random(0).below(bound)


def test_a_seed_mixes_the_secret_with_each_seats_entropy():
    mixed = b"secret" + b"\0\0\0\2\xc3\xa9" + b"\0\0\0\0" + b"\0\0\0\2ab"
    assert derive_seed("secret", ["é", "", "ab"]) == hashlib.sha256(mixed).digest()
    assert derive_seed("secret", ["a", "b"]) != derive_seed("secret", ["ab", ""])


def test_a_secret_is_fresh_and_is_published_as_its_sha256():
    assert len(bytes.fromhex(new_secret())) == 32
    assert new_secret() != new_secret()
    assert hash_secret("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
