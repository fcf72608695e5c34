"""Makes test games visible to a server as an installed package would."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]


def with_games(folder, games):
    """`games` maps ids to `module:Class`. Returns the variables that a server needs."""
    info = Path(folder) / "test_games-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: test-games\nVersion: 1\n")
    lines = [f"{game} = {target}\n" for game, target in games.items()]
    (info / "entry_points.txt").write_text("[wyrmhall.games]\n" + "".join(lines))
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


def with_web_games(folder, games):
    """Like `with_games`, for toys that each bring files: `games` maps ids to `{name: text}`."""
    source = "from pathlib import Path\nfrom tests.engine.games import Toy\n"
    for number, (game, files) in enumerate(games.items()):
        for name, text in files.items():
            file = Path(folder, game, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        source += f"class Toy{number}(Toy):\n    id = {game!r}\n"
        source += "    web_folder = Path(__file__).parent / id\n"
    Path(folder, "web_toys.py").write_text(source)
    return with_games(folder, {game: f"web_toys:Toy{n}" for n, game in enumerate(games)})
