"""Reign of Dragoness: a shedding game for two to eight."""

from wyrmhall.games.reign_of_dragoness.game import ReignOfDragoness

__all__ = ["ReignOfDragoness"]
