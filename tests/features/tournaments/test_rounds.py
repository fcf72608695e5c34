"""Each format is played to its end."""

from tests.features.tournaments import kit


async def test_a_swiss_is_played_to_its_end(hall):
    tournament, _, players = await kit.started(hall, 5, rounds=3)
    await kit.play_all(hall, players)
    page = await kit.page(hall, tournament)
    assert page["status"] == "finished"
    assert [len(each["games"]) for each in page["rounds"]] == [3, 3, 3]
    assert (page["standings"][0]["entrant"], page["standings"][0]["points"]) == (1, 3)
