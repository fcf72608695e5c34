"""The bots. They price everything in movement points, and plan the rest of the turn each step."""

from wyrmhall.games.dragonlance.bot.choices import choose

__all__ = ["choose"]
