"""The bots. They value everything in movement points, and replan the turn before each step."""

from wyrmhall.games.dragonlance.bot.choices import choose

__all__ = ["choose"]
