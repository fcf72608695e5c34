"""A game laid out by hand, in which seat 0 is to move."""

from wyrmhall.engine.randomness import Random
from wyrmhall.games.hero_realms import HeroRealms
from wyrmhall.games.hero_realms.state import Piece

GAME = HeroRealms()
MARKET = ("spark", "bribe", "recruit", "borg", "arkus")


def deal(seats=2, seed=0, version=GAME.version, **options):
    return GAME.at_version(version).setup(seats, GAME.resolve_options(seats, options), Random(seed))


class Table:
    """Every player starts with an empty hand and a deck of ten Gold."""

    def __init__(self, seats=2, **options):
        deals = (deal(seats, seed, **options) for seed in range(100))
        self.state = next(state for state in deals if state.first == 0)
        self.state.market = MARKET
        self.players = self.state.players
        self.me, self.foe = self.players[0], self.players[-1]
        self.random = Random("table")
        for player in self.players:
            player.hand, player.deck = (), ("gold",) * 10

    def field(self, seat, *cards):
        """Put champions into play, as if they had survived from an earlier turn."""
        play = self.players[seat].play
        for card in cards:
            copies = sum(piece.card == card for piece in play.values())
            play[f"{card}.{copies + 1}"] = Piece(card, len(play))

    def moves(self, do=None, seat=0, **fields):
        wanted = fields | ({"do": do} if do else {})
        assert seat in GAME.to_move(self.state)
        return [m for m in GAME.legal_moves(self.state, seat) if wanted.items() <= m.items()]

    def do(self, do, seat=0, **fields):
        (move,) = self.moves(do, seat, **fields)
        return GAME.apply(self.state, seat, move, self.random)

    def play(self, *cards, seat=0):
        player = self.players[seat]
        for card in cards:
            player.hand = tuple(sorted((*player.hand, card)))
            self.do("play", seat, card=card)

    def use(self, ability, card, seat=0):
        return self.do("use", seat, ability=ability, piece=f"{card}.1")

    def end_turns(self, *seats):
        for seat in seats:
            self.do("end_turn", seat)

    def defeat(self, target, seat=0):
        self.players[seat].combat = self.players[target].health
        return self.do("attack", seat, target=target, amount=self.players[target].health)

    def targets(self, do, seat=0):
        return sorted({move["target"] for move in self.moves(do, seat)})

    def board(self, seat=None):
        board = GAME.public_view(self.state)
        return board if seat is None else board["players"][str(seat)]

    def undoable(self, do, seat=0, **fields):
        (move,) = self.moves(do, seat, **fields)
        return GAME.undoable(self.state, seat, move)
