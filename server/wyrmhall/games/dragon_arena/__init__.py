"""Dragon Arena: two teams of dragons fight in rounds of sealed choices."""

from wyrmhall.games.dragon_arena.game import DragonArena

__all__ = ["DragonArena"]
