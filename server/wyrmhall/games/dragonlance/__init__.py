"""DragonLance: fly a horde of dragons to the tower and carry the lance home."""

from wyrmhall.games.dragonlance.game import DragonLance

__all__ = ["DragonLance"]
