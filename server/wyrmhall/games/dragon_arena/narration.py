"""The events of a round, which account for every point of health and every ember."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from wyrmhall.engine import Event
from wyrmhall.games.dragon_arena import rules
from wyrmhall.games.dragon_arena.clash import FOILED_BY, Modifiers, itemised
from wyrmhall.games.dragon_arena.fighters import Power, Stance
from wyrmhall.games.dragon_arena.shapes import Action, Entered, Part
from wyrmhall.games.dragon_arena.state import Choice, State

Items = list[tuple[Power, Modifiers]]


class _Role(NamedTuple):
    """One dragon's share in a round: what acted for it, and what for its foe."""

    who: dict[str, int]
    before: Stance
    after: Stance
    own: Items
    foes: Items


def entered(state: State, seat: int, cause: Literal["lead", "swap", "replacement"]) -> Entered:
    return Entered(kind="entered", seat=seat, dragon=state.sides[seat].fighter, cause=cause)


def round_events(before: State, chosen: Sequence[Choice], after: State) -> list[Event]:
    shown = [
        {"action": action, "dragon": side.fighter} | ({} if to is None else {"to": to})
        for side, (action, to) in zip(before.sides, chosen, strict=True)
    ]
    events: list[Event] = [{"kind": "revealed", "round": before.round, "choices": shown}]
    actions = [choice.action for choice in chosen]
    for seat in (0, 1):
        if actions[seat] == "swap":
            events += [*_recovery(_leaver(before, after, seat)), entered(after, seat, "swap")]

    roles = [_fighter(before, after, seat, actions) for seat in (0, 1)]
    for role, mine, theirs in zip(roles, actions, reversed(actions), strict=True):
        if FOILED_BY.get(theirs) == mine:
            events.append({"kind": "foiled", **role.who, "attack": theirs})
    for role, theirs in zip(roles, reversed(actions), strict=True):
        events += _wounds(role, theirs)
    for role in roles:
        events += _recovery(role)
    events += [{"kind": "fell", **role.who} for role in roles if role.after.health <= 0]

    if result := rules.result(after):
        health, embers = zip(*(side.totals() for side in after.sides), strict=True)
        outcome = {"reason": result.reason, "winners": list(result.winners)}
        events.append({"kind": "ended", **outcome, "health": list(health), "embers": list(embers)})
    return events


def _leaver(before: State, after: State, seat: int) -> _Role:
    side, foe = before.sides[seat], before.sides[1 - seat].stance
    own = itemised(side.stance, foe, "leave", None, before.round)
    who = {"seat": seat, "dragon": side.fighter}
    return _Role(who, side.stance, after.sides[seat].dragons[side.fighter], own, [])


def _fighter(before: State, after: State, seat: int, actions: Sequence[Action]) -> _Role:
    me, foe = (before.sides[each].dragons[after.sides[each].fighter] for each in (seat, 1 - seat))
    mine, theirs = actions[seat], actions[1 - seat]
    return _Role(
        {"seat": seat, "dragon": after.sides[seat].fighter},
        me,
        after.sides[seat].stance,
        itemised(me, foe, mine, theirs, before.round),
        itemised(foe, me, theirs, mine, before.round),
    )


def _blow(role: _Role) -> tuple[int, list[Part]]:
    """The damage that its foe dealt it. There are no parts if nothing was aimed at it."""
    dealt = _parts(role.foes, "damage")
    if _sum(dealt) <= 0:
        return 0, []
    parts = dealt + _parts(role.own, "armour", -1)
    return max(0, _sum(parts)), parts


def _wounds(role: _Role, theirs: Action) -> Iterator[Event]:
    health, strain = role.before.health, _parts(role.own, "strain")
    for by, (amount, parts) in ((theirs, _blow(role)), ("strain", (_sum(strain), strain))):
        if parts:
            health -= amount
            told = _change(amount, parts, "No less than nothing")
            yield {"kind": "hurt", **role.who, "by": by, "health": health, **told}


def _recovery(role: _Role) -> Iterator[Event]:
    before, after = role.before, role.after
    lost = _blow(role)[0] + _sum(_parts(role.own, "strain"))
    if healed := after.health - (before.health - lost):
        told = _change(healed, _parts(role.own, "heal"), "Full health")
        yield {"kind": "healed", **role.who, "health": after.health, **told}

    parts = [*_parts(role.own, "cost", -1), *_parts(role.own, "embers")]
    parts += _parts(role.foes, "drain", -1)
    if parts:
        limit = "Holds no more" if after.embers else "None left to lose"
        told = _change(after.embers - before.embers, parts, limit)
        yield {"kind": "embers", **role.who, "embers": after.embers, **told}


def _parts(items: Items, number: str, sign: int = 1) -> list[Part]:
    return [
        Part(source=power.source, name=power.name, amount=sign * getattr(sums, number))
        for power, sums in items
        if getattr(sums, number)
    ]


def _sum(parts: list[Part]) -> int:
    return sum(part["amount"] for part in parts)


def _change(amount: int, parts: list[Part], limit: str) -> dict[str, Any]:
    if cut := amount - _sum(parts):
        parts = [*parts, Part(source="limit", name=limit, amount=cut)]
    return {"amount": amount, "parts": parts}
