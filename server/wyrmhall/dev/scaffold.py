"""Writes a new game's package from the template."""

import re
from pathlib import Path

from wyrmhall import engine
from wyrmhall.dev.names import Names

_TEMPLATE = Path(__file__).parent / "template"
_TYPES = Path(engine.__file__).parent / "wyrmhall-table.d.ts"


def files_of(names: Names) -> dict[Path, str]:
    """Each file's text, by its path in the new folder."""
    values = {
        "title": names.title,
        "id": names.id,
        "package": names.package,
        "class": names.class_name,
    }
    files = {Path(names.package, "web", _TYPES.name): _TYPES.read_text("utf-8")}
    for source in sorted(_TEMPLATE.rglob("*.tmpl")):
        first, *rest = source.relative_to(_TEMPLATE).with_suffix("").parts
        path = Path(names.package if first == "package" else first, *rest)
        files[path] = re.sub(r"{{(\w+)}}", lambda key: values[key[1]], source.read_text("utf-8"))
    return files


def write_game(folder: Path, names: Names) -> None:
    """The folder may exist, if it has only hidden things such as `.git`, which are kept."""
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty, so nothing was written")
    for path, text in files_of(names).items():
        target = folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        if not target.exists():
            target.write_text(text, "utf-8")
