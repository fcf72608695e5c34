import asyncio

import pytest

from tests.support.examples import DRAGON_DUEL, code_blocks, install_dragon_duel
from tests.support.servers import Server, wyrmhall
from wyrmhall_client import connect


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return install_dragon_duel(tmp_path_factory.mktemp("site"))


def check_game(variables):
    return wyrmhall("check-game", "dragon-duel", "--games", "1", env=variables)


def test_once_installed_the_game_keeps_the_contract(installed):
    assert "there is no game 'dragon-duel'" in check_game({}).stderr
    checked = check_game(installed)
    assert checked.returncode == 0, checked.stderr
    assert "Dragon Duel keeps the contract: 6 games" in checked.stdout


async def test_an_unchanged_server_hosts_it_for_people_and_bots(installed, tmp_path):
    with Server(tmp_path, env=installed) as server:
        async with connect(server.url, name="Ada") as ada, connect(server.url, name="Bo") as bo:
            table = await ada.create("dragon-duel", 3, options={"goal": 8})
            joined = await bo.join(table.id)
            await table.add_bot("normal")
            first, second = await asyncio.gather(
                table.play(lambda turn: turn.moves[-1]), joined.play(lambda turn: turn.moves[0])
            )
    assert first == second
    assert (table.public["status"], first["reason"]) == ("finished", "most tokens")
    assert max(first["scores"].values()) >= 8
    assert first["scores"]["1"] == 2


def test_the_guide_quotes_the_package_as_it_is():
    def flat(text):
        return "\n".join(line.strip() for line in text.strip().splitlines())

    files = [DRAGON_DUEL / "pyproject.toml", *DRAGON_DUEL.rglob("*.py")]
    source = flat("".join(path.read_text() for path in files))
    quoted = code_blocks("adding-a-game.md", "python") + code_blocks("adding-a-game.md", "toml")
    assert quoted
    assert [block for block in quoted if flat(block) not in source] == []
