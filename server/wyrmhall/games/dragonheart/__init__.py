"""Dragonheart: two players lay cards on a shared board to collect what lies there."""

from wyrmhall.games.dragonheart.game import Dragonheart

__all__ = ["Dragonheart"]
