"""Dragon Duel: the worked example of adding a game to Wyrmhall."""

from dragon_duel.game import DragonDuel

__all__ = ["DragonDuel"]
