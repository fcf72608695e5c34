"""What the contract check finds in the files that a game brings for the browser."""

import pytest

from tests.engine.games import Toy
from wyrmhall.engine.checks.web import check_web_folder
from wyrmhall.engine.contract import ContractError, check_contract

TABLE = "export const version = 1;\nexport function mount() {}\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.mark.parametrize(
    "files",
    [
        {"cover.svg": '<?xml version="1.0"?>\n' + SVG},
        {"table.js": "\ufeff" + TABLE.replace("\n", "\r\n")},
        {"table.js": "var a=1;function b(){}export{b as mount,a as version};"},
        {"table.js": TABLE + '/*\nimport "gone";\n*/\n// new URL("gone", import.meta.url)'},
        {"table.js": TABLE + 'new URL("art/", import.meta.url)', "unused.js": 'import "react";'},
        {
            "table.js": TABLE + 'import {\n  a,\n} from "./lib/a.js";',
            "lib/a.js": 'import "../table.js";\nnew URL("../my back.svg#x", import.meta.url);',
            "table.css": "a { b: url(my%20back.svg); c: url('data:,'); d: url(#e) }",
            "rules.md": "![A card](my%20back.svg) `![](gone.png)`",
            "my back.svg": SVG,
        },
    ],
)
def test_sound_files_pass(tmp_path, files):
    check_web_folder(fill(tmp_path, files))


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"Table.js": TABLE}, "has none of table.js"),
        ({"table.css": ""}, "but no table.js"),
        ({"table.js": "\n" + TABLE.replace("1", "2")}, "table.js:2: the version is 2"),
        ({"table.js": TABLE.replace("1", '"1"')}, 'table.js:1: the version is "1"'),
        ({"table.js": TABLE.replace("export f", "f")}, "table.js:1: it must export `mount`"),
        ({"table.js": "export function mount() {}"}, "it must export `version`"),
        ({"table.js": TABLE + 'import { h } from "preact";'}, "table.js:3: a browser cannot"),
        ({"table.js": TABLE + 'import "./a.js"', "a.js": '\nimport "./b"'}, "a.js:2: './b' is not"),
        ({"table.js": TABLE + 'new URL("a.html", import.meta.url)', "a.html": ""}, "not served"),
        ({"table.js": TABLE, "table.css": "\n@import 'https://a.test/b';"}, "table.css:2: 'https"),
        ({"rules.md": "Rules\n\n![A card](card.png)"}, "rules.md:3: 'card.png' is not in"),
        ({"rules.md": "Rules\nCafé".encode("cp1252")}, "rules.md:2: this is not UTF-8"),
        ({"cover.svg": "<svg/>"}, "cover.svg:1: it must begin with <svg xmlns"),
        ({"cover.svg": SVG.replace("/>", ">\n<g></svg>")}, "cover.svg:2: this is not XML"),
    ],
)
def test_a_fault_breaks_the_contract_at_its_line(tmp_path, files, complaint):
    class Brings(Toy):
        web_folder = fill(tmp_path, files)

    with pytest.raises(ContractError) as raised:
        check_contract(Brings())
    assert str(tmp_path) in str(raised.value)
    assert complaint in str(raised.value)
