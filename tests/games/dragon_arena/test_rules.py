import pytest

from tests.games.dragon_arena.battles import BREATH, CLAW, HEALTH, Battle, of_kind, species
from wyrmhall.engine import Result
from wyrmhall.games.dragon_arena.bestiary import BATTLE

ACTIONS = ["guard", "claw", "breath", "soar", "swap"]
DEALT = {
    "guard": [0, BATTLE.guard_damage, 0, 0, 0],
    "claw": [0, CLAW, CLAW, CLAW, CLAW],
    "breath": [BREATH, BREATH, BREATH, 0, BREATH],
    "soar": [0] * 5,
    "swap": [0] * 5,
}
"""By each move, to a dragon that makes each of the `ACTIONS`."""
EMBERS_AFTER = {
    "guard": BATTLE.breath_cost,
    "claw": BATTLE.breath_cost + BATTLE.claw_embers,
    "breath": 0,
    "soar": min(BATTLE.max_embers, BATTLE.breath_cost + BATTLE.soar_embers),
    "swap": BATTLE.embers,
}


def send(dragon):
    return {"action": "send", "dragon": dragon}


def down_to_one(battle, seat):
    return battle.set(seat, 1, health=0).set(seat, 2, health=0)


def test_three_of_five_are_picked_in_order_and_only_the_first_is_shown():
    battle = Battle(pick=False)
    assert (battle.to_move, len(battle.moves(0))) == ([0, 1], 5)
    assert battle.pick(0, 4, 0) == []
    assert [move["dragon"] for move in battle.moves(0)] == [1, 2, 3]
    assert battle.pick(0, 2) == [{"kind": "sealed", "seat": 0}]
    assert (battle.to_move, battle.private(0)) == ([1], {"picks": [4, 0, 2]})

    entered = of_kind(battle.pick(1, 1, 2, 3), "entered")
    assert [(each["dragon"], each["cause"]) for each in entered] == [(4, "lead"), (1, "lead")]
    assert battle.statuses(0) == ["unseen"] * 4 + ["fighting"]
    assert [move["dragon"] for move in battle.moves(0) if "dragon" in move] == [0, 2]
    assert battle.both("embers") == [BATTLE.embers] * 2


@pytest.mark.parametrize("mine", ACTIONS)
def test_each_pair_of_moves_deals_its_damage_and_changes_the_embers(mine):
    for theirs in ACTIONS:
        battle = Battle().with_embers(BATTLE.breath_cost)
        events = battle.round(mine, theirs)
        lost = [DEALT[theirs][ACTIONS.index(mine)], DEALT[mine][ACTIONS.index(theirs)]]
        assert battle.both("health") == [HEALTH - each for each in lost]
        assert battle.both("embers") == [EMBERS_AFTER[mine], EMBERS_AFTER[theirs]]
        foiled = {mine, theirs} in ({"guard", "claw"}, {"soar", "breath"})
        assert len(of_kind(events, "foiled")) == foiled
        assert (battle.board["round"], battle.side(1)["history"]) == (2, [theirs])


def test_a_breath_needs_its_embers_and_the_board_says_so():
    battle = Battle().set(0, embers=BATTLE.breath_cost - 1).set(1, embers=BATTLE.breath_cost)
    assert (battle.actions(0), battle.actions(1)) == (["guard", "claw", "soar", "swap"], ACTIONS)
    breath = battle.side(0)["prospects"]["breath"]
    assert breath["barred"] == f"It needs {BATTLE.breath_cost} embers."


def test_a_dragon_holds_no_more_than_its_embers():
    battle = Battle().with_embers(BATTLE.max_embers)
    gain, _ = of_kind(battle.round("soar", "claw"), "embers")
    assert battle.both("embers") == [BATTLE.max_embers] * 2
    assert [part["source"] for part in gain["parts"]] == ["move", "limit"]


@pytest.mark.parametrize(
    ("element", "prey"),
    [("flame", "frost"), ("frost", "storm"), ("storm", "stone"), ("stone", "flame")],
)
def test_a_breath_deals_more_only_to_the_element_that_it_beats(element, prey):
    for other in BATTLE.beats:
        battle = Battle(species(element), species(other)).with_embers(BATTLE.max_embers)
        expected = BREATH + BATTLE.element_damage * (other == prey)
        assert battle.side(0)["prospects"]["breath"]["damage"] == expected
        battle.round("breath", "guard")
        battle.round("claw", "soar")
        assert battle.dragon(1)["health"] == HEALTH - expected - CLAW


def test_the_dragon_that_swaps_in_takes_the_breath_by_its_own_element():
    battle = Battle(species("flame"), species("stone")).with_embers(BATTLE.breath_cost)
    battle.set(1, 1, fighter=Battle(species("frost")).state.sides[0].stance.fighter)
    battle.set(1, health=7).round("breath", "swap")
    assert battle.dragon(1)["health"] == HEALTH - BREATH - BATTLE.element_damage
    resting = battle.dragon(1, 0)
    assert (resting["health"], resting["embers"]) == (7, BATTLE.breath_cost)
    assert battle.statuses(1) == ["resting", "fighting", "unseen", "unseen", "unseen"]


def test_a_fallen_dragons_master_chooses_the_next_without_losing_a_round():
    battle = Battle().set(1, health=CLAW)
    assert of_kind(battle.round("claw", "soar"), "fell") == [
        {"kind": "fell", "seat": 1, "dragon": 0}
    ]
    assert (battle.to_move, battle.moves(1), battle.scores) == ([1], [send(1), send(2)], [1, 0])
    battle.play(1, send(2))
    assert (battle.to_move, battle.board["round"], battle.side(1)["left"]) == ([0, 1], 2, 2)
    assert battle.statuses(1) == ["out", "unseen", "fighting", "unseen", "unseen"]


def test_a_last_dragon_enters_unasked_and_cannot_swap():
    battle = Battle().set(1, health=1)
    battle.round("claw", "soar")
    battle.play(1, send(1))
    events = battle.set(1, health=1).round("claw", "soar")
    assert events[-1] == {"kind": "entered", "seat": 1, "dragon": 2, "cause": "replacement"}
    assert battle.statuses(1) == ["out", "out", "fighting", "unpicked", "unpicked"]
    assert "swap" not in battle.actions(1) and "barred" in battle.side(1)["prospects"]["swap"]


@pytest.mark.parametrize("has_a_choice", [True, False])
def test_two_replacements_are_shown_together(has_a_choice):
    battle = Battle().set(0, health=1).set(1, health=1)
    battle.set(0, 1, health=HEALTH * has_a_choice).round("claw", "claw")
    if has_a_choice:
        assert battle.play(0, send(2)) == [{"kind": "sealed", "seat": 0}]
    assert (battle.to_move, battle.side(0)["fighter"]) == ([1], 0)
    assert [each["dragon"] for each in of_kind(battle.play(1, send(1)), "entered")] == [2, 1]


def test_whoever_has_no_dragon_left_loses_whatever_the_totals():
    battle = down_to_one(Battle(), 1).set(1, health=CLAW).set(0, health=1)
    battle.set(0, 1, health=-5).set(0, 2, health=-5)
    (ended,) = of_kind(battle.round("claw", "soar"), "ended")
    assert (battle.result, battle.to_move) == (Result([0], "knockout"), [])
    assert (ended["health"], battle.scores) == ([-9, 0], [3, 2])


@pytest.mark.parametrize(
    ("health", "embers", "result"),
    [
        (2, 0, Result([0], "health")),
        (1, 0, Result([1], "embers")),
        (1, 1, Result([0, 1], "draw")),
    ],
)
def test_if_both_run_out_health_below_zero_decides_and_then_embers(health, embers, result):
    battle = down_to_one(down_to_one(Battle(), 0), 1)
    battle.set(0, health=health, embers=embers).set(1, health=1, embers=1).round("claw", "claw")
    assert battle.result == result


def test_after_the_last_round_the_three_picked_dragons_are_counted_and_shown():
    battle = Battle().set(0, 2, health=HEALTH - 1).set(1, 4, health=1)
    assert battle.game.places_so_far(battle.state) == [2, 1]
    for _ in range(BATTLE.rounds):
        battle.round(*(battle.moves(seat)[0]["action"] for seat in (0, 1)))
    assert battle.side(0)["history"] == ["guard"] * BATTLE.rounds
    assert (battle.result, battle.board["round"]) == (Result([1], "health"), BATTLE.rounds)
    assert battle.statuses(0) == ["fighting", "resting", "resting", "unpicked", "unpicked"]


def test_nobody_leads_while_the_picks_are_being_made():
    battle = Battle(pick=False)
    battle.pick(0, 0, 1, 2)
    assert battle.game.places_so_far(battle.state) == [1, 1]


def test_a_duel_is_one_dragon_a_side_with_no_pick_and_no_swap():
    battle = Battle(format="duel", pick=False)
    assert (battle.statuses(0), battle.actions(0)) == (["fighting"], ["guard", "claw", "soar"])
    battle.set(0, health=1).round("soar", "claw")
    assert battle.result == Result([1], "knockout")


def test_the_volcano_gives_every_dragon_an_ember():
    dragons = Battle(arena="volcano").side(1)["dragons"].values()
    assert {dragon["embers"] for dragon in dragons} == {BATTLE.embers + 1}


@pytest.mark.parametrize("arena", BATTLE.arenas)
def test_only_the_cavern_forbids_soaring_twice_running(arena):
    battle = Battle(arena=arena)
    battle.round("soar", "guard")
    assert ["soar" in battle.actions(seat) for seat in (0, 1)] == [arena != "cavern", True]
    barred = battle.side(0)["prospects"]["soar"].get("barred")
    assert barred == ("The Cavern forbids it now." if arena == "cavern" else None)
    battle.round("swap", "guard")
    battle.round("swap", "guard")
    assert (battle.side(0)["fighter"], "soar" in battle.actions(0)) == (0, True)


def test_on_the_peak_the_dragon_that_swaps_in_gains_an_ember():
    battle = Battle(arena="peak")
    assert battle.side(0)["prospects"]["swap"]["gain"] == 1
    battle.round("swap", "guard")
    assert [battle.dragon(0, n)["embers"] for n in (0, 1)] == [BATTLE.embers, BATTLE.embers + 1]
