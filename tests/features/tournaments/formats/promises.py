"""What each format promises, checked over a whole event in which people come and go."""

from collections import Counter
from functools import cache, partial
from itertools import combinations, pairwise

import pytest
import rustworkx
from msgspec.structs import replace

from tests.features.tournaments.formats.events import DUEL, pairs_at
from wyrmhall.features.tournaments import formats
from wyrmhall.features.tournaments.model import ABSENT


def most_pairs(pairs):
    """The size of a plain matching over every allowed pair."""
    graph = rustworkx.PyGraph()
    graph.extend_from_edge_list(list(pairs))
    return len(rustworkx.max_weight_matching(graph, max_cardinality=True))


@cache
def most_seated(count, sizes):
    return max(
        (size + most_seated(count - size, sizes) for size in sizes if size <= count), default=0
    )


def check_round(event, games):
    sides = [side for game in games for side in game.sides]
    assert len(sides) == len(set(sides))
    assert len({game.board for game in games}) == len(games)
    for game in games:
        if game.places is None:
            assert len(game.sides) in event.rules.sizes
            assert set(game.sides) <= set(event.active)
        else:
            absent = [
                side for side, at in zip(game.sides, game.places, strict=True) if at == ABSENT
            ]
            assert absent == [side for side in game.sides if side not in event.active]
    return sides


def check_standings(event):
    lines = formats.standings(event.field)
    assert sorted(line.entrant for line in lines) == sorted(event.entrants)
    removed = [event.entrants[line.entrant].state == "removed" for line in lines]
    assert removed == sorted(removed)
    for at, (above, line) in enumerate(pairwise(lines), 1):
        assert len(line.tiebreaks) == len(formats.tiebreak_names(event.rules))
        assert line.rank in (above.rank, at + 1)
        if line.rank == above.rank:
            assert (line.points, line.tiebreaks) == (above.points, above.tiebreaks)
        if removed[at] == removed[at - 1]:
            assert line.points <= above.points
    if event.rules.format != "knockout":
        totals = Counter()
        for game in event.games.values():
            totals.update(dict(zip(game.sides, formats.points_of(event.rules, game), strict=True)))
        assert all(line.points == pytest.approx(totals[line.entrant], abs=0.01) for line in lines)
        check_absence_gains_nothing(event)


def check_absence_gains_nothing(event):
    """Someone who came last at a table would stand no higher for having stayed away."""
    lost = [game for game in event.games.values() if len(game.sides) in game.places[1:]]
    for game in event.random.sample(lost, min(len(lost), 2)):
        last = game.places.index(len(game.sides))
        before = event.lines[game.sides[last]]
        places = tuple(ABSENT if at == last else each for at, each in enumerate(game.places))
        event.games[game.key] = replace(game, places=places)
        after = event.lines[game.sides[last]]
        event.games[game.key] = game
        assert (after.points, after.tiebreaks) <= (before.points, before.tiebreaks)
        assert after.rank >= before.rank


def swiss(event, churn):
    sizes = event.rules.sizes
    while event.round < event.planned:
        met, byes, field = event.meetings(), event.byes(), event.field
        came = Counter(
            s for g in field.games for s, at in zip(g.sides, g.places, strict=True) if at
        )
        games, active = event.pair(), event.active
        assert bool(games) == (len(active) >= min(sizes))
        if not games:
            break
        assert sorted(check_round(event, games)) == active
        resting = [game.sides[0] for game in games if len(game.sides) == 1]
        playing = [each for each in active if each not in resting]
        assert len(playing) == most_seated(len(active), sizes)
        assert all(byes[one] <= byes[other] for one in resting for other in playing)
        stayed = {each for each in active if came[each] == event.round - 1}
        if sizes == DUEL:
            _check_repeats(games, active, met, byes, stayed)
        else:
            for each in set(resting) - stayed:
                assert all(byes[other] > byes[each] for other in stayed.intersection(playing))
        event.finish(games, partial(event.by_chance, absence=churn))
        event.come_and_go(churn, late_entry=2 * event.round <= event.planned)
    check_standings(event)


def _check_repeats(games, active, met, byes, stayed):
    """No pairing has fewer repeats, or as few and a bye for someone who missed nothing."""
    unmet = [pair for pair in combinations(active, 2) if not met[pair]]
    fresh = sum(not met[pair] for game in games for pair in pairs_at(game))
    if len(active) % 2 == 0:
        assert fresh == len(active) // 2 or fresh == most_pairs(unmet)
        return
    fewest = min(byes[each] for each in active)
    due = [each for each in active if byes[each] == fewest]

    def best_with_a_bye_among(some):
        return most_pairs([*unmet, *((0, each) for each in some)]) - 1

    assert fresh == len(active) // 2 or fresh == best_with_a_bye_among(due)
    if games[-1].sides[0] not in stayed and stayed.intersection(due):
        assert best_with_a_bye_among(stayed.intersection(due)) < fresh


def arena(event, churn):
    sizes, clan = event.rules.sizes, lambda each: event.entrants[each].clan or each
    playing, last = [], {}

    def repeats(one, other):
        return one in last.get(other, ()) or other in last.get(one, ())

    for _ in range(12):
        busy = {side for game in playing for side in game.sides}
        free = [each for each in event.active if each not in busy]
        event.random.shuffle(free)
        patient = {each for each in free if playing and event.random.random() < 0.3}
        games = event.add(formats.pair_arena(event.field, free, patient))
        waiting = set(free) - set(check_round(event, games))
        assert len(free) - len(waiting) == sum(len(game.sides) for game in games)
        for game in games:
            assert len({clan(side) for side in game.sides}) > 1
            repeat = any(repeats(*pair) for pair in pairs_at(game))
            if repeat or len(game.sides) != sizes[0]:
                assert patient.isdisjoint(game.sides)
            if repeat and sizes == DUEL:
                for side in game.sides:
                    assert all(repeats(side, each) or clan(side) == clan(each) for each in waiting)
        if sizes == DUEL:
            for one, other in combinations(waiting, 2):
                assert clan(one) == clan(other) or (repeats(one, other) and patient & {one, other})
        elif not event.rules.clans:
            assert len(waiting - patient) < min(sizes)
        last |= {side: game.sides for game in games for side in game.sides}
        playing += games
        ended = [game for game in playing if event.random.random() < 0.6]
        playing = [game for game in playing if game not in ended]
        event.finish(ended, partial(event.by_chance, absence=churn))
        event.come_and_go(churn, late_entry=True)
    event.finish(playing, event.by_chance)
    check_standings(event)


def knockout(event, churn):
    entered, absent = list(event.entrants), set()
    event.come_and_go(churn)
    while games := event.pair():
        assert event.round <= event.planned
        sides = check_round(event, games)
        assert set(sides) <= set(entered) - absent
        assert event.round == 1 or len(sides) < len(entered) or churn
        assert not any(line.out for each, line in event.lines.items() if each in sides) or churn
        if event.rules.sizes == DUEL and event.round > 1:
            _check_bracket(event, games)
        entered = sides
        while games:
            event.finish(games, partial(event.by_chance, absence=churn))
            event.come_and_go(churn / 2)
            games = event.add(formats.continue_series(event.field))
            check_round(event, games)
            assert all(game.number <= event.rules.best_of + 2 for game in games)
        absent |= {
            side
            for game in event.games.values()
            for side, place in zip(game.sides, game.places, strict=True)
            if place == ABSENT
        }
    lines = formats.standings(event.field)
    assert [line.rank for line in lines] == list(range(1, len(lines) + 1))
    assert not event.games or sum(line.points == event.planned for line in lines) <= 1
    if not churn and event.games:
        assert [line.out for line in lines] == [False] + [True] * (len(lines) - 1)
        assert {line.entrant for line in lines[: len(entered)]} == set(entered)
        assert lines[0].points == event.planned
    check_standings(event)


def _check_bracket(event, games):
    for game in games:
        for side in game.sides:
            series = [g for g in event.field.games if g.round == game.round - 1 and side in g.sides]
            assert series[0].board in (2 * game.board - 1, 2 * game.board)
            points = [formats.points_of(event.rules, g)[g.sides.index(side)] for g in series]
            assert 2 * sum(points) >= len(series) or ABSENT in series[-1].places


def league(event, churn):
    assert event.planned <= 30
    while games := event.pair():
        sides = check_round(event, games)
        assert set(event.active) <= set(sides)
        event.finish(games, partial(event.by_chance, absence=churn))
        event.come_and_go(churn)
    count = len(event.entrants)
    if count >= min(event.rules.sizes) and event.active:
        assert event.round - 1 == event.planned
        assert len({event.byes()[each] for each in event.entrants}) == 1
        met = event.meetings()
        if event.rules.sizes == DUEL:
            assert met == Counter(combinations(event.entrants, 2))
            assert all(abs(2 * sum(event.seats_of(n)) - count + 1) <= 1 for n in event.entrants)
        elif not churn:
            assert len(met) == count * (count - 1) // 2
    check_standings(event)


def clan_match(event, churn):
    sizes, clans = event.rules.sizes, {each.clan for each in event.entrants.values()}
    while games := event.pair():
        assert event.round <= event.planned <= 30
        check_round(event, games)
        for game in games if len(clans) >= min(sizes) else ():
            assert len({event.entrants[side].lineup for side in game.sides}) == 1
            assert len({event.entrants[side].clan for side in game.sides}) == len(game.sides)
        event.finish(games, partial(event.by_chance, absence=churn))
        event.come_and_go(churn)
    if not churn and len(clans) >= min(sizes):
        met = event.meetings()
        assert all(met[pair] for pair in combinations(range(1, len(clans) + 1), 2))
    check_standings(event)
    lines = event.lines
    for line in formats.clan_standings(event.field):
        assert line.points == pytest.approx(sum(lines[n].points for n in line.counted), abs=0.01)
