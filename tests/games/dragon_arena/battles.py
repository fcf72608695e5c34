"""Battles between dragons that are made for the test, so that no tuned number matters."""

from unittest.mock import patch

from msgspec import convert, structs

from wyrmhall.engine import Playout
from wyrmhall.games.dragon_arena.bestiary import SPECIES, Species

HEALTH, CLAW, BREATH = 20, 3, 5


def species(element="flame", **fields):
    plain = {"name": "Plain", "health": HEALTH, "claw": CLAW, "breath": BREATH}
    return convert(
        plain | {"element": element, "trait_name": "Knack", "trait": ""} | fields, Species
    )


def with_effect(**effect):
    return species(effects=[effect])


PLAIN = species()


class Battle(Playout):
    """Each side has five dragons of one species, and by default has picked its first three."""

    def __init__(self, one=PLAIN, other=PLAIN, *, artifact=None, pick=True, **options):
        kinds = {"one": one, "other": other}
        loadouts = [{"dragons": [{"species": kind}] * 5} for kind in kinds]
        loadouts[0]["artifact"] = artifact
        self._kinds = kinds
        with patch.dict(SPECIES, kinds):
            super().__init__("dragon-arena", 2, {"strength": "true"} | options, loadouts=loadouts)
        while pick and self.state.phase == "pick":
            self.play(self.to_move[0], self.moves(self.to_move[0])[0])

    @property
    def board(self):
        with patch.dict(SPECIES, self._kinds):
            return super().board

    def side(self, seat):
        return self.board["sides"][str(seat)]

    def dragon(self, seat, number=None):
        side = self.side(seat)
        return side["dragons"][str(side["fighter"] if number is None else number)]

    def both(self, key):
        return [self.dragon(seat)[key] for seat in (0, 1)]

    def statuses(self, seat):
        return [dragon["status"] for dragon in self.side(seat)["dragons"].values()]

    def actions(self, seat):
        return list(dict.fromkeys(move["action"] for move in self.moves(seat)))

    def set(self, seat, number=None, **fields):
        side = self.state.sides[seat]
        number = side.fighter if number is None else number
        side.dragons[number] = structs.replace(side.dragons[number], **fields)
        return self

    def with_embers(self, embers):
        return self.set(0, embers=embers).set(1, embers=embers)

    def pick(self, seat, *dragons):
        return [e for n in dragons for e in self.play(seat, {"action": "pick", "dragon": n})]

    def round(self, *actions):
        """Play each seat's first move with its action, and return the round's events."""
        for seat, action in enumerate(actions):
            events = self.play(seat, next(m for m in self.moves(seat) if m["action"] == action))
        return events


def of_kind(events, kind):
    return [event for event in events if event["kind"] == kind]
