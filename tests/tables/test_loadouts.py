import json

import pytest

from tests.features.privacy.kit import pass_minutes, tables_holding
from tests.support.accounts import PASSWORD
from tests.support.local_games import installed
from tests.support.wire import play_out, start_table
from tests.tables.packs import PACKS, Packs
from wyrmhall.engine import Playout, SetupError
from wyrmhall.engine.contract import ContractError, Effort, check_contract
from wyrmhall.match.verify import BadReplay, read_replay, verify

PACK = {"label": "Quillpurse", "coins": (7, 8)}


@pytest.fixture(autouse=True)
def plug_in(tmp_path):
    with installed(tmp_path / "plug-in", Packs):
        points = tmp_path / "plug-in/test_games-1.dist-info/entry_points.txt"
        supplier = "[wyrmhall.loadouts]\npacks = tests.tables.packs:packs_of\n"
        points.write_text(points.read_text() + supplier)
        yield
    PACKS.clear()


async def two_players(hall, *, registered=False):
    """The first has a pack, and the second has none."""
    ada, bo = await hall.dial(), await hall.dial()
    PACKS[ada.user["id"]] = PACK
    for wire, name in ((ada, "Ada"), (bo, "Bodo")) if registered else ():
        await wire.ask("register", name=name, password=PASSWORD)
    return ada, bo


async def test_only_its_owner_is_told_what_a_waiting_seat_brought(hall):
    ada, bo = await two_players(hall)
    table = (await ada.ask("create", game="packs", seats=2))["table"]
    PACKS[ada.user["id"]] = PACK | {"label": "Changed since"}
    assert (await ada.ask("may_join", table=table))["loadout"]["label"] == PACK["label"]
    assert "loadout" not in await bo.ask("may_join", table=table)


@pytest.mark.parametrize("creates", [True, False])
async def test_a_game_is_dealt_from_what_its_players_bring(hall, creates):
    ada, bo = await two_players(hall)
    table = await start_table([ada, bo] if creates else [bo, ada], "packs")
    coins = ada.views[table].public["board"]["coins"]
    assert coins == ([[7, 8], [1, 2]] if creates else [[1, 2], [7, 8]])


async def test_a_client_cannot_claim_a_loadout(hall):
    ada, bo = await two_players(hall)
    table = (await ada.ask("create", game="packs", seats=2))["table"]
    assert (await bo.refusal("join", table=table, loadout={"coins": [99]})).code == "bad_request"


async def test_a_match_recovers_and_verifies_from_its_journal_alone(hall):
    ada, bo = await two_players(hall)
    table = await start_table([ada, bo], "packs")
    PACKS.clear()
    await hall.kill(hall.nodes[0])
    players = [await hall.dial(token=each.token) for each in (ada, bo)]
    for wire in players:
        await wire.ask("watch", table=table)
    assert (await play_out(players, table))["scores"] == {"0": 15, "1": 3}

    file = (await hall.get(f"/api/tables/{table}/replay")).content
    assert json.loads(file)["version"] == 2
    verify(read_replay(file))
    with pytest.raises(BadReplay):
        verify(read_replay(file.replace(b"Quillpurse", b"Other")))


async def test_a_rematch_takes_the_loadouts_afresh(hall):
    ada, bo = await two_players(hall)
    table = await start_table([ada, bo], "packs")
    await play_out([ada, bo], table)
    PACKS[bo.user["id"]] = {"coins": [3, 4]}
    await ada.ask("rematch", table=table)
    again = (await bo.ask("rematch", table=table))["table"]
    view = await ada.view(again, lambda view: view.status == "playing")
    assert view.public["board"]["coins"] == [[7, 8], [3, 4]]


async def test_rated_and_tournament_games_are_level(hall):
    ada, bo = await two_players(hall, registered=True)
    table = await start_table([ada, bo], "packs", rated=True)
    assert ada.views[table].public["board"]["coins"] == [[1, 2], [1, 2]]

    uneven = {"game": "packs", "seats": 2, "options": {"even": False}}
    for refusal in (
        await ada.refusal("create", rated=True, **uneven),
        await ada.refusal("challenge", rated=True, user="Bodo", **uneven),
        await ada.refusal("tournament_create", name="Cup", format="swiss", **uneven),
    ):
        assert refusal.message.endswith("are level, so they need `even` True")


@pytest.mark.parametrize("even", [True, False])
async def test_the_queue_rates_only_level_games(hall, even):
    players = await two_players(hall, registered=True)
    for wire in players:
        await wire.ask("queue", game="packs", seats=2, options={"even": even})
    await hall.tick(2)
    created, *joins = await hall.journal((await players[0].push("matched"))["table"])
    assert created.get("rated", False) == even
    assert sum("loadout" in entry for entry in joins) == 1


@pytest.mark.expect_errors("the supplier of loadouts for packs failed")
@pytest.mark.parametrize("pack", [{"coins": [0] * 10_000}, {"coins": object()}, [1]])
async def test_a_faulty_supplier_leaves_the_seat_free(hall, pack):
    ada, bo = await two_players(hall)
    table = (await bo.ask("create", game="packs", seats=2))["table"]
    PACKS[ada.user["id"]] = pack
    assert (await ada.refusal("join", table=table)).code == "unavailable"
    PACKS[ada.user["id"]] = PACK
    assert (await ada.ask("join", table=table))["seat"] == 1


async def test_deleting_an_account_erases_its_words_from_loadouts(hall):
    ada, bo = await two_players(hall)
    PACKS[bo.user["id"]] = {"label": "Kept", "coins": [3, 4]}
    table = await start_table([ada, bo], "packs")
    await play_out([ada, bo], table)
    assert await tables_holding(hall, "quillpurse")
    await ada.ask("delete_account")
    await pass_minutes(hall, 25)

    assert not await tables_holding(hall, "quillpurse")
    verify(read_replay((await hall.get(f"/api/tables/{table}/replay")).content))
    onlooker = await hall.dial()
    await onlooker.ask("watch", table=table)
    assert onlooker.views[table].public["board"]["labels"] == ["", "Kept"]


class Greedy(Packs):
    def keep(self, coins):
        return coins


class Forgetful(Packs):
    def anonymous_loadout(self, loadout):
        return {"coins": [1, 1]}


def test_the_contract_checks_loadouts():
    effort = Effort(hash_seeds=())
    check_contract(Packs(), effort)
    with pytest.raises(ContractError, match="changed a loadout"):
        check_contract(Greedy(), effort)
    with pytest.raises(ContractError, match="differently with anonymous loadouts"):
        check_contract(Forgetful(), effort)


def test_a_playout_takes_one_loadout_a_seat():
    assert Playout(Packs(), loadouts=[None, {"coins": [5]}]).board["coins"] == [[1, 2], [5]]
    with pytest.raises(SetupError, match="2 seats take as many loadouts, not 1"):
        Playout(Packs(), loadouts=[None])
