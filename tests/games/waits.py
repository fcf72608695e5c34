"""Counts how often a game waits for another person, without and with standing answers.

python -m tests.games.waits
"""

from statistics import mean

from wyrmhall.engine import Playout
from wyrmhall.engine.standing import PublicPosition
from wyrmhall.games.dragonlance.components import SPELLS
from wyrmhall.games.reign_of_dragoness.cards import REVIVE, number_of
from wyrmhall.games.reign_of_dragoness.patterns import patterns

GAMES = 50
ADVANCED = {"advanced": True, "terrain": True, "leaders": "dealt"}
FORMS = {
    "singles": [("single", 1)],
    "pairs": [("set", 2)],
    "sets": [("set", size) for size in (3, 4, 5)],
    "runs": [("run", 3)],
    "long_runs": [("run", 4), ("run", 5)],
}


def in_dragoness(state, seat):
    hand, left = state.hands[seat], {"short": "pass"}
    for question, forms in FORMS.items():
        numbers = [number_of(each.strength) for form in forms for each in patterns(hand, form)]
        if not numbers:
            left[question] = "from_1"
        elif max(numbers) < 12:
            left[question] = f"from_{12 if REVIVE in hand else max(numbers) + 1}"
    return left


def in_dragonlance(state, seat):
    held = {card.spell for h in state.hordes.values() if h.seat == seat for card in h.hand}
    left = {}
    if "dispel_magic" not in held:
        left["dispel"] = "until_draw"
    if not any(spell == "fear" or SPELLS[spell].defence for spell in held):
        left["defence"] = "until_draw"
    if held.isdisjoint({"fear", "passwall", "teleport"}):
        left["spent"] = "end_turn"
    return left


# What a player leaves after each move by hand: all the answers that give up no choice.
CAREFUL = {
    "reign-of-dragoness": in_dragoness,
    "dragonlance": in_dragonlance,
    "dragons-breath": lambda state, seat: {"forced": "play"},
}


def count_waits(game, seats, options, seed):
    """Whether the person had a choice at each wait: without answers, and in the same game with."""
    play, left = Playout(game, seats, options, seed=seed), [{}] * seats
    visits = ([], [])
    while play.to_move:
        seat = play.to_move[0]
        moves = play.moves(seat)
        answered = PublicPosition(play.game, play.state).move(seat, left[seat])
        assert answered is None or list(moves) == [answered]
        for each in visits[:1] if answered else visits:
            if not each or each[-1][0] != seat:
                each.append([seat, False])
            each[-1][1] |= len(moves) > 1
        events = play.play(seat, play.suggest(seat, "normal", seed=len(visits[0])))
        if not answered and game in CAREFUL:
            left[seat] = CAREFUL[game](play.state, seat)
        position = PublicPosition(play.game, play.state)
        left = [position.lasting(each, left[each], events) for each in range(seats)]
    return [[chose for _, chose in each] for each in visits]


def main():
    setups = [(game, seats, {}) for game in CAREFUL for seats in (2, 4)]
    setups.insert(4, ("dragonlance", 4, ADVANCED))
    setups += [("hero-realms", 2, {}), ("hero-realms", 4, {}), ("dragonheart", 2, {})]
    print("game, seats: waits and those with no choice, without and then with standing answers")
    for game, seats, options in setups:
        games = [count_waits(game, seats, options, seed) for seed in range(GAMES)]
        figures = [
            f"{mean(map(len, waits)):.1f} {mean(each.count(False) for each in waits):.1f}"
            for waits in zip(*games, strict=True)
        ]
        print(f"{game}{' advanced' * bool(options)}, {seats}:", " then ".join(figures), flush=True)


if __name__ == "__main__":
    main()
