"""Hero Realms: a deck-building fight for two to six."""

from wyrmhall.games.hero_realms.game import HeroRealms

__all__ = ["HeroRealms"]
