"""Nothing that the others receive depends on a hand, or on whether an answer was left."""

import json

import pytest

from tests.features.standing.kit import LIVE, SLOW, leave, moves_by, pair
from wyrmhall.engine import Playout, Random, load_game
from wyrmhall.match.match import Match
from wyrmhall.match.standing import StandingAnswers
from wyrmhall.match.viewpoint import SPECTATOR, at_seat
from wyrmhall.match.views import Views, patch_message
from wyrmhall_protocol import entries


@pytest.mark.parametrize(("clock", "wait_ms"), [(SLOW, 0), (LIVE, 2_000)])
async def test_the_others_get_what_a_pass_by_hand_would_give_them(
    hall, monkeypatch, clock, wait_ms
):
    monkeypatch.setattr("wyrmhall.tables.opener.new_secret", lambda: "the same deal")
    monkeypatch.setattr("wyrmhall.tables.standing.HESITATION_MS", [2_000])
    games = [await pair(hall, clock) for _ in range(2)]
    watchers = []
    for leader, _, table in games:
        watchers.append([leader, spectator := await hall.dial()])
        await spectator.ask("watch", table=table)
    await hall.tick(2)
    for wire in (*watchers[0], *watchers[1]):
        wire.received.clear()

    (_, by_hand, first), (_, ahead, second) = games
    await leave(ahead, second, pairs="from_5", any="round")
    await leave(ahead, second, pairs=None)
    for leader, _, table in games:
        await leader.move(table)
    await hall.advance(wait_ms)
    await by_hand.move(first)
    assert await moves_by(hall, second) == [None, "standing"]
    for one, other in zip(*watchers, strict=True):
        assert len(one.pushes("patch")) == 2
        assert json.dumps(other.received) == json.dumps(one.received).replace(first, second)


def _seen_by_others(game, state, seat, left):
    """Play what the answers say, and return what a spectator and the next seat are sent."""
    size = state.seats if hasattr(state, "seats") else len(state.hands)
    options = game.resolve_options(size)
    match = Match(game, entries.Created("t", game.id, game.version, size, options, ""), "")
    for each in range(size):
        match.extend(entries.Joined(each, {"id": str(each), "name": ""}), ())
    match.play.state, match.play.to_move, match.asked = state, (seat,), (seat,)
    match.standing, views = StandingAnswers(match.play, at_once=True), Views(match)
    match.standing.put(seat, left, [seat])
    if not match.standing.due:
        return None
    entry = entries.Moved(seat, 1, match.standing.due[seat], by="standing")
    update = views.advance(match.extend(entry, ())[1])
    # A card that the next seat draws comes from the redealt deck, and is no news of this hand.
    drew = any(event["kind"] == "drew" for event in update.events)
    others = [SPECTATOR] if drew else [SPECTATOR, at_seat((seat + 1) % size)]
    return [(patch_message(update, each), views.snapshot(each, None)) for each in others]


@pytest.mark.parametrize("game_id", ["dragonlance", "reign-of-dragoness"])
def test_redealing_a_hand_changes_nothing_that_the_others_get(game_id):
    game = load_game(game_id)
    answers = [{q.id: a.id} for q in game.standing_questions for a in q.answers[:3]]
    options = {"advanced": True, "fast_start": True} if game_id == "dragonlance" else {}
    play, positions, hand_mattered = Playout(game, 3, options, seed=3), 0, False
    while play.to_move and positions < 6:
        (seat,) = play.to_move
        if play.board["phase"] in ("follow", "dispel", "defence_spell"):
            positions += 1
            deals = [game.redeal(play.state, (seat + 1) % 3, Random(n)) for n in range(4)]
            hand_mattered |= len({len(game.legal_moves(deal, seat)) for deal in deals}) > 1
            for left in answers:
                seen = [_seen_by_others(game, game.copy(deal), seat, left) for deal in deals]
                assert seen == [seen[0]] * len(deals)
        play.play(seat, play.suggest(seat, "normal", seed=0))
    assert hand_mattered
