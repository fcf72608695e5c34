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
