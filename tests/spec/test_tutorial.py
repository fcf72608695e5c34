import re
import subprocess
import sys

import httpx
import pytest

from tests.spec.documents import ROOT


@pytest.mark.parametrize(("game", "seats"), [("dragonheart", 2), ("dragons-breath", 3)])
def test_the_tutorials_bot_plays_a_game_to_its_end(game, seats, server, tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    code = "\n\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert "import wyrmhall" not in code and "from wyrmhall" not in code
    (tmp_path / "bot.py").write_text(code)
    command = [sys.executable, tmp_path / "bot.py", server.ws_url, game, str(seats)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")

    link, outcome = done.stdout.splitlines()
    replay = f"{server.url}/api/tables/{link.rpartition('/')[2]}/replay"
    result = httpx.get(replay, timeout=120, trust_env=False).json()["result"]
    assert outcome == f"{'Won' if 0 in result['winners'] else 'Lost'} {result['scores']}"
