from wyrmhall.features.desk.scenes import event_for

DESK = {"score": True, "standings": True}


def game(number, entrants, places=None, board=1):
    names = [f"P{each}" for each in entrants]
    found = {"board": board, "number": number, "entrants": entrants, "names": names}
    return found | {"table": f"t{board}.{number}"} | ({"places": places} if places else {})


GAMES = [
    game(1, [1, 14], [1, 2]),
    game(2, [14, 1], [1, 1]),
    game(3, [1, 14], [2, 1]),
    game(4, [14, 1]),
    game(1, [2, 3], [1, 2], board=2),
]
TOURNAMENT = {
    "name": "Cup",
    "game": "dragonheart",
    "format": "knockout",
    "status": "running",
    "round": 2,
    "terms": {"best_of": 5},
    "rounds": [{"round": 1, "games": GAMES}],
    "standings": [{"entrant": n, "rank": n, "name": f"P{n}", "points": 0} for n in range(1, 17)],
    "clans": [{"points": 3}],
}


def test_a_series_is_scored_as_of_the_game_that_is_shown():
    def score(**desk):
        return [tuple(side.values()) for side in event_for(DESK | desk, TOURNAMENT)["series"]]

    assert score(table="t1.4") == score(table="t1.3") == [("P1", 1), ("P14", 1)]
    assert score(table="t1.3", seq=9) == score(table="t1.1") == [("P1", 1), ("P14", 0)]


def test_the_standings_have_the_leaders_and_those_at_the_table():
    event = event_for(DESK | {"table": "t1.4"}, TOURNAMENT)
    assert (event["round"], event["board"]) == (1, 1)
    assert [line["rank"] for line in event["standings"]] == [*range(1, 10), 14]
    assert [line["rank"] for line in event["standings"] if "playing" in line] == [1, 14]


def test_what_is_turned_off_is_left_out():
    event = event_for({"table": "t1.4", "score": False, "standings": False}, TOURNAMENT)
    assert not {"series", "clans", "standings"} & set(event)
