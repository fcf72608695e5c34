"""Cuts a tournament down to what a desk shows of it."""

from collections.abc import Awaitable, Callable

from wyrmhall_protocol.topics.desk import LINES_SHOWN, Desk, SceneEvent, SceneLine, SeriesSide
from wyrmhall_protocol.topics.tournaments import Tournament, TournamentGame, TournamentRound

TournamentOf = Callable[[str], Awaitable[Tournament]]
"""A tournament as its spectators know it, by its id."""


def event_for(desk: Desk, tournament: Tournament) -> SceneEvent:
    event = SceneEvent(
        name=tournament["name"],
        game=tournament["game"],
        format=tournament["format"],
        status=tournament["status"],
        round=tournament["round"],
    )
    if "planned_rounds" in tournament:
        event["planned_rounds"] = tournament["planned_rounds"]
    playing: list[int] = []
    if found := _find(tournament, desk.get("table")):
        its_round, game = found
        event["round"], event["board"] = its_round["round"], game["board"]
        playing = game["entrants"]
        if desk["score"] and (best_of := tournament["terms"].get("best_of", 1)) > 1:
            event["best_of"] = best_of
            event["series"] = _series(its_round, game, held="seq" in desk)
    if desk["score"] and "clans" in tournament:
        event["clans"] = tournament["clans"][:LINES_SHOWN]
    if desk["standings"]:
        event["standings"] = _standings(tournament, playing)
    return event


def _find(
    tournament: Tournament, table: str | None
) -> tuple[TournamentRound, TournamentGame] | None:
    games = ((each, game) for each in tournament["rounds"] for game in each["games"])
    return next((pair for pair in games if table and pair[1].get("table") == table), None)


def _series(its_round: TournamentRound, shown: TournamentGame, *, held: bool) -> list[SeriesSide]:
    """The score as of the game that is shown, whose own result is left out while it is held."""
    last = shown["number"] - held
    wins = dict.fromkeys(shown["entrants"], 0)
    for game in its_round["games"]:
        places = game.get("places", [])
        if game["board"] == shown["board"] and game["number"] <= last and places.count(1) == 1:
            winner = game["entrants"][places.index(1)]
            wins[winner] = wins.get(winner, 0) + 1
    # Seats change from game to game, and the sides of the score should not.
    sides = sorted(zip(shown["entrants"], shown["names"], strict=True))
    return [SeriesSide(name=name, wins=wins[entrant]) for entrant, name in sides]


def _standings(tournament: Tournament, playing: list[int]) -> list[SceneLine]:
    """Those at the table, and as many of the leaders as there is room for."""
    lines = tournament["standings"]
    others = [line["entrant"] for line in lines if line["entrant"] not in playing]
    wanted = {*playing, *others[: LINES_SHOWN - len(playing)]}
    shown = []
    for line in (each for each in lines if each["entrant"] in wanted):
        shown.append(SceneLine(rank=line["rank"], name=line["name"], points=line["points"]))
        if line["entrant"] in playing:
            shown[-1]["playing"] = True
    return shown
