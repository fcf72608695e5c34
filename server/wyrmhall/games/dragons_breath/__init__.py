"""Dragon's Breath: The Hatching. One player melts the ice; the others gather what falls."""

from wyrmhall.games.dragons_breath.game import DragonsBreath

__all__ = ["DragonsBreath"]
