"""The tournaments' checker can fail: each kind of damage to a real one's evidence is named."""

import copy
from functools import partial

from tests.faults.tournament_checker import Evidence, games_of, read_tables, tournament_problems
from tests.features.tournaments import kit


def first_game(event):
    return games_of(event.pages[-1])[1, 1, 1]


def change_table(event, **fields):
    table = first_game(event)["table"]
    event.tables[table] = event.tables[table]._replace(**fields)


def open_a_second_table(event):
    event.tables["second"] = event.tables[first_game(event)["table"]]


def count_a_table_twice(event):
    games_of(event.pages[-1])[2, 1, 1]["table"] = first_game(event)["table"]


def show_another_table_first(event):
    games_of(event.pages[0])[1, 1, 1]["table"] = "other"


def pair_a_busy_player(event):
    change_table(event, ended_at=event.pages[-1]["ended_at"])


def call_a_stranger(event):
    event.calls.add(("stranger", first_game(event)["table"]))


def fail_to_call_a_player(event):
    change_table(event, ranks=dict.fromkeys(event.reliable, 0))


def swap_a_result(event):
    first_game(event)["places"].reverse()


def lose_a_tables_end(event):
    change_table(event, result=None)


def add_a_point(event):
    event.pages[-1]["standings"][0]["points"] += 1


def end_before_the_last_game(event):
    event.pages[-1]["ended_at"] = max(each.ended_at for each in event.tables.values()) - 1


def skip_a_round(event):
    event.pages[-1]["planned_rounds"] += 1


DAMAGE = {
    open_a_second_table: "stray",
    count_a_table_twice: "doubled",
    show_another_table_first: "changed",
    pair_a_busy_player: "overlapping",
    call_a_stranger: "miscalled",
    fail_to_call_a_player: "uncalled",
    swap_a_result: "lost",
    lose_a_tables_end: "lost",
    add_a_point: "miscounted",
    end_before_the_last_game: "early",
    skip_a_round: "early",
}


async def test_a_sound_tournament_passes_and_each_kind_of_damage_is_named(hall):
    tournament, _, players = await kit.started(hall, 3, rounds=3)
    event = Evidence([await kit.page(hall, tournament)])
    await kit.play_all(hall, players)
    await hall.tick(2)
    event.pages.append(await kit.page(hall, tournament))
    event.tables = await hall.nodes[0].store.read(partial(read_tables, tournament=tournament))
    for player in players:
        event.reliable.add(player.user["id"])
        event.calls |= {(player.user["id"], push["table"]) for push in player.pushes("matched")}
        event.seen += [(table, view.public["result"]) for table, view in player.views.items()]
    assert tournament_problems(event) == []
    for damage, name in DAMAGE.items():
        damage(damaged := copy.deepcopy(event))
        assert name in {each.split(":")[0] for each in tournament_problems(damaged)}, damage
