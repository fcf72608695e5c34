"""Dragon Arena for a learning agent. Each move is one action."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from wyrmhall.engine import Encoding, Move, Observation, SeatView
from wyrmhall.games.dragon_arena.bestiary import ARTIFACTS, BATTLE, SPECIES
from wyrmhall.games.dragon_arena.shapes import Action, Element, Phase, Status
from wyrmhall.games.dragon_arena.teams import TEAM_SIZE

_ACTIONS = get_args(Action)
_ELEMENTS = get_args(Element)
_STATUSES = get_args(Status)
_FIGHTS = ("guard", "claw", "breath", "soar")
_NUMBERS = range(TEAM_SIZE)
_MOST = {"health": 20, "max_health": 20, "claw": 8, "breath": 12, "embers": 6, "max_embers": 6}
_ROUNDS_RECALLED = 3


def _name(move: Move) -> str:
    return f"{move['action']} {move['dragon']}" if "dragon" in move else str(move["action"])


class ArenaEncoding(Encoding):
    def actions(self) -> Iterator[str]:
        yield from _FIGHTS
        yield from (f"{action} {n}" for action in ("pick", "swap", "send") for n in _NUMBERS)

    def spell(self, view: SeatView, move: Move) -> Sequence[str]:
        return [_name(move)]

    def observe(self, view: SeatView, out: Observation) -> None:
        board, picks, sealed = view.board, view.private["picks"], view.private.get("sealed", {})
        out.one_of("arena", board["arena"]["id"], BATTLE.arenas)
        out.one_of("phase", board["phase"], get_args(Phase))
        out.number("round", board["round"], board["last_round"])
        for place in range(BATTLE.fighters):
            out.one_of("picks", picks[place] if place < len(picks) else None, _NUMBERS)
        out.one_of("sealed.action", sealed.get("action"), (*_ACTIONS, "send"))
        out.one_of("sealed.dragon", sealed.get("dragon"), _NUMBERS)
        mine, theirs = (board["sides"][str(seat)] for seat in self.seats_from(view.seat))
        _side(mine, _fighter(theirs), out)
        _side(theirs, _fighter(mine), out)


def _fighter(side: Mapping[str, Any]) -> Any:
    return side["dragons"][str(side["fighter"])] if "fighter" in side else {}


def _side(side: Mapping[str, Any], foe: Mapping[str, Any], out: Observation) -> None:
    out.number("side.left", side["left"], BATTLE.fighters)
    out.one_of("side.artifact", side.get("artifact", {}).get("id"), ARTIFACTS)
    history = side["history"]
    for ago in range(1, _ROUNDS_RECALLED + 1):
        out.one_of("side.recent", history[-ago] if ago <= len(history) else None, _ACTIONS)
    out.counts("side.habits", history, dict.fromkeys(_ACTIONS, len(history)))
    for action in _ACTIONS:
        prospect = side.get("prospects", {}).get(action, {})
        out.flag("prospect.open", prospect and "barred" not in prospect)
        out.number("prospect.damage", prospect.get("damage", 0), 15)
        out.number("prospect.cost", prospect.get("cost", 0), _MOST["embers"])
        out.number("prospect.gain", prospect.get("gain", 0), _MOST["embers"])
    # The fighter is shown a second time, so that an agent finds it in a fixed place.
    _dragon("fighter", _fighter(side), foe, out)
    for number in _NUMBERS:
        _dragon("dragon", side["dragons"].get(str(number), {}), foe, out)


def _dragon(name: str, dragon: Mapping[str, Any], foe: Mapping[str, Any], out: Observation) -> None:
    out.one_of(f"{name}.species", dragon.get("species"), SPECIES)
    out.one_of(f"{name}.element", dragon.get("element"), _ELEMENTS)
    out.one_of(f"{name}.status", dragon.get("status"), _STATUSES)
    out.flag(f"{name}.beats_foe", dragon and foe and dragon["beats"] == foe["element"])
    out.flag(f"{name}.beaten_by_foe", dragon and foe and foe["beats"] == dragon["element"])
    for key, most in _MOST.items():
        out.number(f"{name}.{key}", dragon.get(key, 0), most)
