"""The rules: in a round, three times over, a ring is lifted and the fallen stones are collected."""

from collections.abc import Iterable
from itertools import islice

from wyrmhall.engine import Move, Random, Result
from wyrmhall.games.dragons_breath.components import (
    AMULETS_EACH,
    CARDS,
    LAYERS,
    ODDS,
    RINGS,
    STONES,
)
from wyrmhall.games.dragons_breath.shapes import Colour, Completed, Event, Manner
from wyrmhall.games.dragons_breath.state import (
    Amulet,
    Player,
    State,
    Stones,
    shuffled,
    with_stone,
    without_stone,
)


def setup(seats: int, rounds_each: int, random: Random, *, shifts_within: bool) -> State:
    deck = shuffled(CARDS, random)
    first = random.below(seats)
    state = State([Player()] * seats, (deck,), seats * rounds_each, first, first, shifts_within)
    _begin_round(state, first, random)
    return state


def _begin_round(state: State, fire_breather: int, random: Random) -> Event:
    state.round += 1
    state.fire_breather = state.turn = fire_breather
    state.phase, state.lifted, state.egg_fell = "lift", 0, False
    stones = list(STONES)
    random.shuffle(stones)
    poured = iter(stones)
    state.nest = tuple(tuple(islice(poured, size)) for size in LAYERS)
    state.chest = state.aside = ()
    child = fire_breather
    while (child := state.left_of(child)) != fire_breather:
        slots = tuple(_draw(state) for _ in range(AMULETS_EACH))
        state.players[child] = Player(slots, state.players[child].completed)
    return {"kind": "round_began", "round": state.round, "fire_breather": fire_breather}


def _draw(state: State) -> Amulet | None:
    if not state.deck:
        return None
    top, below = state.deck[0], state.deck[1:]
    state.deck = (top[1:], *below) if len(top) > 1 else below
    return Amulet(top[0], (None,) * len(CARDS[top[0]].spaces))


def apply(state: State, seat: int, move: Move, random: Random) -> list[Event]:
    if "shift" in move:
        return _shift(state, seat, move)
    if "lift" in move:
        events = _lift(state, seat, move["lift"], random)
    elif "hoard" in move:
        events = _hoard(state, seat, move["hoard"])
    elif "place" in move:
        events = _place(state, seat, move)
    else:
        events = _set_aside(state, seat, move["set_aside"])
    return events + _end_turn(state, seat, random)


def _lift(state: State, seat: int, manner: Manner, random: Random) -> list[Event]:
    odds = ODDS[state.lifted][manner]
    state.lifted += 1
    stones = _shake(state, odds["stone"], random)
    egg_fell = random.chance(odds["egg"])
    knocked = _shake(state, odds["knock"], random) if egg_fell else ()
    state.egg_fell |= egg_fell
    state.fallen = _with(stones, knocked)
    return [
        {
            "kind": "lifted",
            "seat": seat,
            "ring": state.lifted,
            "manner": manner,
            "stones": stones,
            "egg_fell": egg_fell,
            "knocked": knocked,
        }
    ]


def _shake(state: State, percent: int, random: Random) -> Stones:
    """Give each exposed stone its chance to fall, and return those that do."""
    exposed = [list(layer) for layer in state.nest[: state.lifted]]
    fell = []
    for layer in exposed:
        for place, stone in enumerate(layer):
            if stone and random.chance(percent):
                fell.append(stone)
                layer[place] = None
    state.nest = (*map(tuple, exposed), *state.nest[state.lifted :])
    return tuple(sorted(fell))


def _hoard(state: State, seat: int, stones: list[Colour]) -> list[Event]:
    for stone in stones:
        _pick_up(state, stone)
    state.chest = _with(state.chest, stones)
    return [{"kind": "hoarded", "seat": seat, "stones": tuple(stones)}]


def _set_aside(state: State, seat: int, stone: Colour) -> list[Event]:
    _pick_up(state, stone)
    state.aside = _with(state.aside, [stone])
    return [{"kind": "set_aside", "seat": seat, "stone": stone}]


def _place(state: State, seat: int, move: Move) -> list[Event]:
    stone, card, space = move["place"], move["amulet"], move["space"]
    _pick_up(state, stone)
    amulet = with_stone(held(state, seat, card), stone, space, shifted=False)
    return [
        {"kind": "placed", "seat": seat, "stone": stone, "amulet": card, "space": space},
        *_lay_down(state, seat, amulet),
    ]


def _shift(state: State, seat: int, move: Move) -> list[Event]:
    stone, source, card, space = move["shift"], move["from_amulet"], move["amulet"], move["space"]
    _lay_down(state, seat, without_stone(held(state, seat, source), stone, move["from_space"]))
    amulet = with_stone(held(state, seat, card), stone, space, shifted=True)
    return [
        {
            "kind": "shifted",
            "seat": seat,
            "stone": stone,
            "from_amulet": source,
            "amulet": card,
            "space": space,
        },
        *_lay_down(state, seat, amulet),
    ]


def _lay_down(state: State, seat: int, amulet: Amulet) -> list[Event]:
    """Put a changed amulet back in its slot or, if it is full, score it and draw another."""
    slots, completed = state.players[seat]
    successor: Amulet | None = amulet
    events: list[Event] = []
    if all(amulet.stones):
        stones = tuple(filter(None, amulet.stones))
        state.aside = _with(state.aside, stones)
        completed += (amulet.card,)
        event: Completed = {
            "kind": "completed",
            "seat": seat,
            "amulet": amulet.card,
            "points": CARDS[amulet.card].points,
            "stones": stones,
        }
        if successor := _draw(state):
            event["drawn"] = successor.card
        events.append(event)
    slots = tuple([successor if old and old.card == amulet.card else old for old in slots])
    state.players[seat] = Player(slots, completed)
    return events


def _end_turn(state: State, seat: int, random: Random) -> list[Event]:
    slots, completed = state.players[seat]
    if slots and any(amulet.shifted for amulet in slots if amulet):
        slots = tuple(amulet and Amulet(amulet.card, amulet.stones) for amulet in slots)
        state.players[seat] = Player(slots, completed)
    if state.fallen:
        state.phase, state.turn = "collect", state.left_of(seat)
    elif state.lifted < RINGS:
        state.phase, state.turn = "lift", state.fire_breather
    else:
        return _end_round(state, random)
    return []


def _end_round(state: State, random: Random) -> list[Event]:
    unfinished = [amulet for player in state.players for amulet in player.amulets]
    state.players = [Player((), player.completed) for player in state.players]
    for amulet in unfinished:
        state.aside = _with(state.aside, filter(None, amulet.stones))
    if unfinished:
        state.deck += (shuffled([amulet.card for amulet in unfinished], random),)
    ended: Event = {"kind": "round_ended", "round": state.round, "returned": len(unfinished)}
    if state.round == state.rounds:
        state.phase = "over"
        return [ended]
    return [ended, _begin_round(state, state.left_of(state.fire_breather), random)]


def result(state: State) -> Result | None:
    if state.phase != "over":
        return None
    scores = [player.score for player in state.players]
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    return Result(winners, "most points" if len(winners) == 1 else "a tie for most points")


def held(state: State, seat: int, card: str) -> Amulet:
    return next(amulet for amulet in state.players[seat].slots if amulet and amulet.card == card)


def _pick_up(state: State, stone: Colour) -> None:
    index = state.fallen.index(stone)
    state.fallen = state.fallen[:index] + state.fallen[index + 1 :]


def _with(heap: Stones, stones: Iterable[Colour]) -> Stones:
    return tuple(sorted([*heap, *stones]))
