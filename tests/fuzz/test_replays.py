"""A replay file comes from anywhere. It is refused with a cause, or it is the same match."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.kit import GAMES, damaged, effort, integers, values
from wyrmhall.engine import Random, load_game
from wyrmhall.engine.randomness import hash_secret
from wyrmhall.match.match import Match
from wyrmhall.match.replays import frames, replay_file
from wyrmhall.match.verify import BadReplay, read_replay, verify
from wyrmhall.match.viewpoint import OPEN_HANDS
from wyrmhall_protocol import entries
from wyrmhall_protocol.requests import Clock

SECRET = "5e" * 32


@cache
def replay_of(game_id):
    """A short match with a clock, which the seats end by resigning."""
    game, chance = load_game(game_id), Random(1)
    size, clock = max(2, min(game.seats)), Clock(1000, 1000)
    options, seed_hash = game.resolve_options(size, None), hash_secret(SECRET)
    created = entries.Created("t", game.id, game.version, size, options, seed_hash, clock=clock)
    match, journal = Match(game, created, SECRET), [entries.canonical(created)]

    def add(entry):
        entry.at = 1000 * len(journal)
        journal.append(entries.canonical(entry))
        match.apply(entry, journal[-1])

    for seat in range(size):
        add(entries.Joined(seat, {"id": f"u{seat}", "name": f"Zoë {seat}"}, f"entropy {seat}"))
    while match.result is None and match.seq < 16:
        seat = match.asked[0]
        move = chance.choice(match.running_game().legal_moves(seat))
        add(entries.Moved(seat, match.n[seat], dict(move)))
    while match.result is None:
        add(entries.Resigned(len(match.resigned)))
    return replay_file(journal, match.result)


def outcome(data):
    """The result of a file that passes, which `wyrmhall replay` must then be able to show."""
    try:
        replay = read_replay(data)
        result = verify(replay).result
    except BadReplay as refusal:
        assert str(refusal)
        return None
    assert list(frames(replay.game, SECRET, replay.journal, OPEN_HANDS))
    return result


def places(value):
    """Every container in a document, with each of its keys."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@st.composite
def edited(draw, game):
    document = json.loads(replay_of(game))
    for _ in range(draw(st.integers(1, 2))):
        everywhere = st.sampled_from(list(places(document)))
        (container, key), (other, other_key) = draw(everywhere), draw(everywhere)
        if draw(st.integers(0, 3)) == 3:
            del container[key]
        else:
            borrowed = st.just(json.loads(json.dumps(other[other_key])))
            container[key] = draw(integers | values | borrowed | st.just("\ud800"))
    return document


games = st.shared(st.sampled_from(GAMES))


@pytest.mark.parametrize("game", GAMES)
def test_the_files_that_are_damaged_here_pass_when_whole(game):
    assert outcome(replay_of(game)) == json.loads(replay_of(game))["result"]


@effort(300)
@given(games, damaged(games.map(replay_of)) | games.flatmap(edited).map(json.dumps).map(str.encode))
def test_a_changed_file_is_refused_or_gives_the_same_result(game, data):
    assert outcome(data) in (None, json.loads(replay_of(game))["result"])


@effort(300)
@given(games.flatmap(edited))
def test_a_forger_who_renews_the_digest_cannot_crash_the_reader(document):
    try:
        document["result"]["digest"] = entries.digest(document["entries"])
    except (KeyError, TypeError, UnicodeEncodeError):
        return
    result = outcome(json.dumps(document).encode())
    assert result is None or result["winners"] == document["result"]["winners"]
