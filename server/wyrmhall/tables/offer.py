"""Which of the installed games may be begun. The others' matches still run, and still open."""

import difflib

from wyrmhall.engine import UnknownGame, installed_games, load_game
from wyrmhall.match.games import find_game
from wyrmhall.settings import Settings, StartError
from wyrmhall_protocol.errors import Refusal


def check_offer(settings: Settings) -> None:
    """Stop the start if `--games` names a game that is not installed, or does not load."""
    for game in settings.game_ids:
        try:
            load_game(game)
        except UnknownGame as error:
            close = difflib.get_close_matches(game, installed_games(), n=1, cutoff=0.8)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise StartError(f"--games: {error}{hint}") from None


def require_offered(settings: Settings, game: str) -> None:
    if not settings.offers(game):
        raise Refusal("forbidden", f"this hall does not offer {find_game(game).name}")
