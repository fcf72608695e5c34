"""However often a rematch is asked for, each player's offer arrives once."""

import pytest
from sqlalchemy import update

from tests.support.wire import start_table
from wyrmhall.features.rematches import feature
from wyrmhall.users.directory import users


async def test_thirty_offers_on_two_nodes_arrive_as_one(hall, ended):
    table, pest, other = ended
    sockets = [pest, await hall.dial(hall.nodes[1], token=pest.token)] * 15
    sent = [(wire, await wire.send("rematch", table=table)) for wire in sockets]
    assert len({(await wire.reply(each))["table"] for wire, each in sent}) == 1
    await hall.settle()
    assert len(other.pushes("rematch")) == len(other.pushes("rematch_offer")) == 1


async def test_an_offer_made_again_is_silent_and_can_still_be_accepted(hall, ended):
    table, pest, other = ended
    for sit in (True, False) * 3:
        await pest.ask("resign", table=(await pest.ask("rematch", table=table, sit=sit))["table"])
    standing = (await pest.ask("rematch", table=table))["table"]
    await hall.settle()
    assert len(other.pushes("rematch")) == 1

    assert (await other.ask("rematch", table=table))["table"] == standing
    await pest.view(standing, lambda view: view.status == "playing")
    await pest.ask("resign", table=standing)
    await pest.ask("rematch", table=standing)
    await other.push("rematch", table=standing)


async def test_offers_cannot_be_withdrawn_without_end(ended, monkeypatch):
    monkeypatch.setattr(feature, "MAX_WITHDRAWN", 2)
    table, pest, _ = ended
    for _ in range(2):
        await pest.ask("resign", table=(await pest.ask("rematch", table=table))["table"])
    assert "too often" in (await pest.refusal("rematch", table=table)).message


@pytest.mark.parametrize("banned", [True, False], ids=["banned", "deleted"])
async def test_there_is_no_rematch_with_someone_who_cannot_come(hall, ended, banned):
    table, gone, other = ended
    if banned:
        ban = update(users).where(users.c.id == gone.user["id"]).values(banned=True)
        await hall.nodes[0].store.execute(ban)
    else:
        await gone.ask("delete_account")
    assert (await other.refusal("rematch", table=table)).code == "forbidden"


async def test_joining_an_ordinary_table_does_not_look_for_offers(hall, monkeypatch):
    looked_at = []

    async def at(self, table):
        looked_at.append(table)
        return {}

    monkeypatch.setattr("wyrmhall.features.rematches.rows.OfferRows.at", at)
    await start_table([await hall.dial(), await hall.dial()])
    await hall.settle()
    assert looked_at == []
