"""The games that a learner practises on, by the real rules, against itself and against `normal`.

Each returns an episode for every seat: its decisions, which `normal` has none of, and its outcome.
"""

from wyrmhall.games.dragonheart import Dragonheart
from wyrmhall.games.dragonheart import bot as heart_bot
from wyrmhall.games.dragonheart import outlook as heart_outlook
from wyrmhall.games.dragonheart import rules as heart_rules
from wyrmhall.games.reign_of_dragoness import ReignOfDragoness, bot, rules
from wyrmhall.games.reign_of_dragoness.outlook import Outlook
from wyrmhall.games.reign_of_dragoness.plan import Plan


def learning_seats(seats, percent, random):
    """One seat always learns, and each of the others does with this chance."""
    certain = random.below(seats)
    return [seat == certain or random.chance(percent) for seat in range(seats)]


def dragonheart(learner, random):
    state = heart_rules.setup(random)
    learns, decisions = learning_seats(2, 50, random), ([], [])
    while not state.over:
        seat = state.turn
        if learns[seat] and not state.last_turn:
            plays = heart_bot.shortlist(state, seat, Dragonheart.search_budget)
            outlook = heart_outlook.Outlook(state, seat)
            features = [outlook.features(play, random) for play in plays]
            play = plays[learner.choose(features, decisions[seat])]
        else:
            play = heart_bot.sensible_play(state, seat)
        heart_rules.take_turn(state, seat, play, random)
    return [(decisions[seat], heart_outlook.lead(state, seat)) for seat in (0, 1)]


def dragoness(table_sizes, learner, random):
    """One round. A seat's outcome is its points less the mean of the others'."""
    seats = random.choice(table_sizes)
    state = rules.setup(seats, 1, random)
    learns = learning_seats(seats, 15 if seats == 2 else 50, random)
    decisions = [[] for _ in range(seats)]
    plans = [Plan(hand) for hand in state.hands]
    held = [plan.whole for plan in plans]
    while not state.over:
        seat, index = state.turn, 0
        breadth = ReignOfDragoness.search_budget if learns[seat] else 1
        choices = bot.shortlist(plans[seat].choices(state, held[seat]), breadth)
        if len(choices) > 1:
            features = Outlook(state, plans[seat], held[seat]).features(choices)
            index = learner.choose(features, decisions[seat])
        if option := choices[index][1]:
            held[seat] ^= option.places
            rules.lay(state, option.pattern, option.revives(state), random)
        else:
            rules.pass_turn(state)
    total = sum(state.points)
    return [
        (decisions[seat], own - (total - own) / (seats - 1))
        for seat, own in enumerate(state.points)
    ]
