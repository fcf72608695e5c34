"""Sets up a position and plays it with loaded dice."""

from wyrmhall.engine import Random
from wyrmhall.games.dragonlance import DragonLance
from wyrmhall.games.dragonlance.state import Card, Question, Turn

GAME = DragonLance()


class Dice(Random):
    """Rolls what it is told to, and fails on a roll that the test did not expect."""

    def __init__(self, faces):
        super().__init__("shuffles")
        self.faces = list(faces)

    def roll(self, sides):
        assert sides == 10
        return self.faces.pop(0)


class Scene:
    """`turn` has rolled `points`, or has yet to roll if that is None. Every hand is empty.

    With six seats, the default, every colour plays. Dragons not put elsewhere are in their lairs.
    """

    def __init__(self, turn="gold", points=5, seats=6, **options):
        state = self.state = GAME.setup(seats, GAME.resolve_options(seats, options), Random(0))
        order = list(state.hordes)
        first = order.index(turn)
        state.hordes = {colour: state.hordes[colour] for colour in order[first:] + order[:first]}
        state.turn = Turn(turn, rolled=points is not None, points=points or 0)
        state.question = Question("roll" if points is None else "move", turn)
        for horde in state.hordes.values():
            state.deck, horde.hand = state.deck + horde.hand, ()
        self.events = []

    def put(self, name, place, altitude, *, lance=False, item=""):
        state, dragon = self.state, self.state.dragons[name]
        del state.occupant[dragon.hex]
        assert place not in state.occupant
        state.occupant[place] = name
        dragon.hex, dragon.altitude = place, altitude
        dragon.place = "tower" if place == "0,0" else "air"
        if lance:
            state.lancer = name
        if item:
            home = next(citadel for citadel in state.citadels.values() if citadel.item == item)
            dragon.item, home.stocked, home.revealed = item, False, True
        return self

    def keep(self, colour, count):
        """Remove all but the first `count` dragons of a horde."""
        state, horde = self.state, self.state.hordes[colour]
        for name in horde.dragons[count:]:
            del state.occupant[state.dragons.pop(name).hex]
            state.crashed += (name,)
        horde.dragons = horde.dragons[:count]
        return self

    def give(self, colour, *spells):
        deck = list(self.state.deck)
        for spell in spells:
            deck.remove(Card(spell))
            self.state.hordes[colour].hand += (Card(spell),)
        self.state.deck = tuple(deck)
        return self

    def hide(self, place, item):
        """Swap items about so that the citadel at `place` has this one."""
        citadel = self.state.citadels[place]
        other = next(other for other in self.state.citadels.values() if other.item == item)
        other.item, citadel.item = citadel.item, item
        return self

    @property
    def board(self):
        return GAME.public_view(self.state)

    @property
    def seat(self):
        return GAME.to_move(self.state)[0]

    @property
    def asked(self):
        return self.board["phase"], self.board["asked"]["horde"]

    def private(self, colour):
        return GAME.private_view(self.state, self.state.hordes[colour].seat)

    def where(self, name):
        """The dragon's hex and altitude, or None once it has crashed."""
        dragon = self.board["dragons"].get(name)
        return dragon and (dragon["hex"], dragon["altitude"])

    def moves(self, action=None, **fields):
        wanted = {"action": action, **fields} if action else fields
        listed = GAME.legal_moves(self.state, self.seat)
        return [move for move in listed if wanted.items() <= move.items()]

    def hexes(self, action, dragon, **fields):
        return {move["to"] for move in self.moves(action, dragon=dragon, **fields)}

    def play(self, action, dice=(), **fields):
        """Play the one listed move that matches, which must roll exactly these dice."""
        (move,) = self.moves(action, **fields)
        random, census = Dice(dice), GAME.census(self.state)
        self.events = GAME.apply(self.state, self.seat, move, random)
        assert not random.faces
        assert GAME.census(self.state) == census
        return self

    def fly(self, dragon, *hexes):
        for to in hexes:
            self.play("fly", dragon=dragon, to=to)
        return self

    def attack(self, dragon, target, dice=(), aim="damage"):
        return self.play("attack", dice, dragon=dragon, target=target, aim=aim)

    def end_turn(self, dice=()):
        self.state.turn.rolled, self.state.turn.points = True, 0
        self.state.question = Question("move", self.state.turn.horde)
        return self.play("end_turn", dice)

    def next_round(self, dice=()):
        """Skip to the first horde's next turn. The dice are for any collisions."""
        while self.state.turn.horde != list(self.state.hordes)[-1]:
            self.end_turn()
        return self.end_turn(dice)

    def event(self, kind):
        (found,) = [event for event in self.events if event["kind"] == kind]
        return found

    @property
    def totals(self):
        fought = self.event("fought")
        return fought["attacker"]["total"], fought["defender"]["total"]


def duel(attacker="gold", defender="red", altitude=8, **options):
    """The first dragons of two hordes, side by side in open air, with the attacker to move."""
    scene = Scene(attacker, **options)
    return scene.put(f"{attacker}-1", "7,0", altitude).put(f"{defender}-1", "8,0", altitude)
