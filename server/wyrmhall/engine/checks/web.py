"""Checks the files that a game brings for the browser, as far as that can be done without one."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.parsers import expat

from wyrmhall.engine.checks.case import ContractError
from wyrmhall.engine.web_files import PARTS, read_web_files

TABLE_VERSION = 1

_COMMENT = re.compile(r"/\*.*?\*/|^[ \t]*//[^\n]*", re.DOTALL | re.MULTILINE)
_CODE_BLOCK = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
_IMPORT = re.compile(
    r"""^(?:import|(?:import|export)\b[\w\s{},*$]*?\bfrom)\s*["']([^"'\n]+)["']""", re.MULTILINE
)
_ASSET = re.compile(r"""new URL\(\s*["']([^"'\n]+)["']\s*,\s*import\.meta\.url""")
_STYLE_ADDRESS = re.compile(r"""(?:url\(\s*["']?|@import\s*["'])([^"')\n]+)""")
_PICTURE = re.compile(r"!\[[^\]]*\]\(([^)\s]+)")
_ADDRESSES = {
    ".js": (_COMMENT, [_IMPORT, _ASSET]),
    ".mjs": (_COMMENT, [_IMPORT, _ASSET]),
    ".css": (_COMMENT, [_STYLE_ADDRESS]),
    ".md": (_CODE_BLOCK, [_PICTURE]),
}
"""For each kind of file, the text to pass over, and how the rest names other files."""
_VERSION = re.compile(r"^export\s+const\s+version\s*=\s*([^;\s,]+)", re.MULTILINE)
_SVG = "http://www.w3.org/2000/svg"


def check_web_folder(folder: Path) -> None:
    """Raise `ContractError` with the file and line of the first fault."""
    files = read_web_files(folder).contents
    parts = [name for name in PARTS if name in files]
    if not parts:
        raise ContractError(f"{folder} has none of {', '.join(PARTS)}")
    if "table.css" in parts and "table.js" not in parts:
        raise ContractError(f"{folder} has a table.css, but no table.js")
    pictures = [name for name in files if name.endswith(".svg")]
    names = list(dict.fromkeys([*parts, *pictures]))
    for name in names:  # It grows by the files that these use.
        try:
            names += [used for used in dict.fromkeys(_check(name, files)) if used not in names]
        except _Fault as fault:
            raise ContractError(f"{folder / name}:{fault.line}: {fault}") from None


class _Fault(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def _check(name: str, files: Mapping[str, bytes]) -> Iterator[str]:
    """Check one file, and give the names of those that it uses."""
    kind = posixpath.splitext(name)[1]
    if kind == ".svg":
        _check_picture(files[name])
    if kind not in _ADDRESSES:
        return
    try:
        text = files[name].decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _Fault(files[name].count(b"\n", 0, error.start) + 1, "this is not UTF-8") from None
    if name == "table.js":
        _check_exports(text)
    ignored, patterns = _ADDRESSES[kind]
    text = ignored.sub(lambda found: "\n" * found[0].count("\n"), text)
    for pattern in patterns:
        for found in pattern.finditer(text):
            address, line = found[1].strip(), _line_of(found)
            if pattern is _IMPORT and not address.startswith(("./", "../")):
                advice = 'put the module in the folder, and import it as "./name.js"'
                raise _Fault(line, f"a browser cannot import {address!r}; {advice}")
            if not address.startswith(("data:", "#", "%23")):
                yield from _resolve(address, name, files, line)


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start(1)) + 1


def _resolve(address: str, user: str, files: Mapping[str, bytes], line: int) -> Iterator[str]:
    if re.match(r"/|[\w+.-]+:", address):
        raise _Fault(line, f"{address!r} is outside the folder; use a relative address")
    path = unquote(urlsplit(address).path)
    name = posixpath.normpath(posixpath.join(posixpath.dirname(user), path))
    if name in files:
        yield name
    elif not path.endswith("/"):
        raise _Fault(line, f"{address!r} is not in the folder, or is of a kind that is not served")


def _check_exports(script: str) -> None:
    if (given := _VERSION.search(script)) and given[1] != str(TABLE_VERSION):
        raise _Fault(_line_of(given), f"the version is {given[1]}, and must be {TABLE_VERSION}")
    for name in ("version", "mount"):
        declared = rf"\s+(?:const|let|var|function)\s+(?:[^;\n]*,\s*)?{name}\b"
        if not re.search(rf"\bexport(?:{declared}|\s*\{{[^}}]*\b{name}\b|\s*\*)", script):
            raise _Fault(1, f"it must export `{name}`")


def _check_picture(content: bytes) -> None:
    parser = expat.ParserCreate(namespace_separator=" ")

    def check_root(tag: str, attributes: object) -> None:
        parser.StartElementHandler = None
        if tag != f"{_SVG} svg":
            raise _Fault(parser.CurrentLineNumber, f'it must begin with <svg xmlns="{_SVG}">')

    parser.StartElementHandler = check_root
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        raise _Fault(error.lineno, f"this is not XML: {expat.ErrorString(error.code)}") from None
