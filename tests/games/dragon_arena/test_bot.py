from collections import Counter
from operator import mul

import pytest
from msgspec import structs

from wyrmhall.engine import Playout, Random
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.bots.evaluation import WEIGHTS
from wyrmhall.games.dragon_arena.bots.matrix import best_mix, draw


def battle(one, other, **options):
    teams = [{"dragons": [{"species": each} for each in team.split()]} for team in (one, other)]
    return Playout("dragon-arena", 2, {"strength": "true"} | options, loadouts=teams)


def duel(**fields):
    play = battle("mosshorn", "mosshorn", format="duel")
    for seat in (0, 1):
        change(play, seat, **fields)
    return play


def change(play, seat, **fields):
    side = play.state.sides[seat]
    side.dragons[side.fighter] = structs.replace(side.stance, **fields)


def tally(play, level="hard", key="action"):
    return Counter(play.suggest(0, level, seed=seed)[key] for seed in range(100))


def test_a_solved_mix_gains_all_that_the_other_sides_mix_allows():
    random = Random(1)
    for _ in range(300):
        rows, columns, spread = random.roll(6), random.roll(6), random.choice([2, 2000])
        table = [[random.below(spread) - 1 for _ in range(columns)] for _ in range(rows)]
        across = list(zip(*table, strict=True))
        mine, theirs = best_mix(table), best_mix([[-each for each in line] for line in across])
        assert min(*mine, *theirs) >= 0 < min(sum(mine), sum(theirs))
        assured = min(sum(map(mul, mine, column)) for column in across)
        allowed = max(sum(map(mul, theirs, row)) for row in table)
        assert assured * sum(theirs) == allowed * sum(mine)


def test_a_draw_follows_weights_of_any_size():
    random = Random(1)
    drawn = Counter(draw([0, 10**30, 0, 3 * 10**30], random) for _ in range(1000))
    assert set(drawn) == {1, 3}
    assert 700 < drawn[3] < 800


def test_the_weights_cover_every_species_and_artifact():
    assert set(WEIGHTS.artifacts) == set(ARTIFACTS)
    lengths = {id: len(own.embers) for id, own in WEIGHTS.species.items()}
    assert lengths == dict.fromkeys(SPECIES, BATTLE.max_embers + 1)
    assert all(each.boost.max_embers <= 0 for each in (*SPECIES.values(), *ARTIFACTS.values()))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_mixes_its_moves(level):
    chosen = tally(duel(embers=2), level)
    assert len(chosen) >= 3
    assert max(chosen.values()) < 60


def test_hard_takes_a_win_that_nothing_can_stop():
    play = battle("mosshorn", "mosshorn", format="duel", arena="cavern")
    change(play, 0, embers=2, health=3)
    change(play, 1, embers=0, health=1, previous="soar")
    assert tally(play) == {"breath": 100}


def test_hard_keeps_a_lead_of_one_point_in_the_last_round():
    play = duel(embers=0)
    change(play, 1, health=play.state.sides[0].stance.health - 1)
    play.state.round = BATTLE.rounds
    assert tally(play) == {"guard": 100}


def test_hard_punishes_a_habit():
    play = duel(embers=2)
    unread = tally(play)
    play.state.sides[0].history, play.state.sides[1].history = ("soar",) * 8, ("guard",) * 8
    assert tally(play)["breath"] > unread["breath"] + 15


def test_hard_learns_nothing_from_a_sealed_move():
    sealed = []
    for action in ("claw", "breath"):
        play = duel(embers=2)
        play.play(1, {"action": action})
        sealed.append([play.suggest(0, "hard", seed=seed) for seed in range(30)])
    assert sealed[0] == sealed[1]


def test_hard_sends_in_the_element_that_beats_its_foe():
    play = battle("mosshorn galecrest cinderwing", "snowdrifter")
    while play.state.phase == "pick":
        play.play(play.to_move[0], play.moves(play.to_move[0])[0])
    change(play, 0, health=1)
    play.play(0, {"action": "soar"})
    play.play(1, {"action": "claw"})
    assert tally(play, key="dragon") == {2: 100}


def test_hard_varies_its_lead_but_leaves_a_hatchling_at_home():
    adults = [{"species": each} for each in ("ashback", "rimefang", "galecrest", "cragjaw")]
    team = {"dragons": [*adults, {"species": "kilnmaw", "age": "hatchling"}]}
    play = Playout("dragon-arena", 2, {"strength": "true"}, loadouts=[team, team])
    leads = tally(play, key="dragon")
    assert len(leads) > 1
    assert 4 not in leads


@pytest.mark.parametrize("options", [{}, {"strength": "true", "format": "duel"}], ids=str)
@pytest.mark.parametrize("levels", [("normal", "easy"), ("hard", "normal")], ids="-".join)
def test_each_level_beats_the_one_below(levels, options):
    won = 0
    for seed in range(100 if options else 40):
        play, better = Playout("dragon-arena", 2, options, seed=seed // 2), seed % 2
        while play.to_move:
            seat = play.to_move[0]
            level = levels[seat != better]
            play.play(seat, play.suggest(seat, level, seed=f"{seed} {seat} {play.state.round}"))
        won += (better in play.result.winners) - (1 - better in play.result.winners)
    assert won >= 10
