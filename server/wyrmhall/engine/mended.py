"""Lets a game be played in spite of flaws in its declaration."""

from collections.abc import Sequence
from typing import Any, cast

from wyrmhall.engine.declaration import Flaw, flaws_of
from wyrmhall.engine.game import Game


def mended(game: Game[Any], flaws: Sequence[Flaw]) -> Game[Any]:
    """The game with its flawed attributes replaced. Its own methods still see the originals."""
    instead = {name: value for flaw in flaws for name, value in flaw.instead.items()}
    return cast(Game[Any], _Mended(game, instead)) if instead else game


@Game.register
class _Mended:
    def __init__(self, game: Game[Any], instead: dict[str, Any]) -> None:
        self._game, self._instead = game, instead
        self._versions: dict[int, Any] = {game.version: self}
        vars(self).update(instead)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Mended, (self._game, self._instead)

    def at_version(self, version: int) -> Any:
        if version not in self._versions and (rules := self._game.at_version(version)):
            self._versions[version] = mended(rules, list(flaws_of(rules, rules.id)))
        return self._versions.get(version)
