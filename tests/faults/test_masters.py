"""The Eyrie conserves care, goods and rewards through a crash, and the check of that can fail."""

import pytest

from tests.faults.hall import eventually
from tests.faults.ledger import Ledger, hoard_problems
from tests.faults.masters import Masters


@pytest.mark.long
async def test_nothing_is_doubled_or_lost_with_a_killed_node(open_hall, shared):
    hall = await open_hall(shared, shared)
    async with Masters(hall, 1, complain=pytest.fail) as masters:

        async def under_way():
            return masters.totals["Eyrie: deeds confirmed"] > 6

        await eventually(under_way, "the first deeds")
        hall.kill(hall.nodes[0])
    assert masters.totals["Eyrie: masters checked"] == 2
    assert masters.totals["Eyrie: things taken from a hoard"]


async def test_the_ledger_notices_a_deed_that_happened_twice_or_never(hall):
    master, ledger = await hall.dial(), Ledger()
    outcome = (await master.ask("hatch", egg="flame", name="Pip"))["outcome"]
    ledger.enter("hatch", {}, outcome)
    meal = {"dragon": outcome["dragon"]}
    fed = await master.ask("feed", **meal)
    ledger.enter("feed", meal, fed["outcome"])
    assert ledger.problems(fed) == []

    doubled = ledger.problems(await master.ask("feed", **meal))
    assert [each.split(":")[0] for each in doubled] == ["care", "growth"]
    ledger.enter("hoard_take", {"goods": "honeycomb", "count": 1}, {})
    assert [each.split(":")[0] for each in ledger.problems(fed)] == ["goods"]
    assert hoard_problems([ledger], {"goods": []})
