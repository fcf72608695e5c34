"""`wyrmhall replay` and `wyrmhall verify`."""

import itertools
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer
from rich.console import Console
from rich.text import Text

from wyrmhall.match import verify as checks
from wyrmhall.match.match import Match
from wyrmhall.match.replays import frames
from wyrmhall.match.viewpoint import OPEN_HANDS, Viewpoint
from wyrmhall_client.terminal import clean, narrate, render
from wyrmhall_protocol.patch import merge

MAX_BYTES = 64 * 1024 * 1024
_LINE_OF_EXPORT = re.compile(rb'\{"format":"wyrmhall-replay","version":\d+,"cursor":')

File = Annotated[Path, typer.Argument(help="A replay file, or - for standard input")]


@contextmanager
def _one_line_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except checks.BadReplay as error:
        print(clean(f"wyrmhall: {file}: {error}"), file=sys.stderr)
        raise typer.Exit(1) from None


def _documents(file: Path) -> Iterator[bytes]:
    """Each line of an export, or else the whole file."""
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            yield from _split(source)
    except OSError as error:
        raise checks.BadReplay(f"cannot read it: {error.strerror}") from None


def _split(source: BinaryIO) -> Iterator[bytes]:
    first = source.readline(MAX_BYTES + 1)
    if _LINE_OF_EXPORT.match(first.removeprefix(b"\xef\xbb\xbf")):
        yield first
        yield from filter(bytes.strip, iter(lambda: source.readline(MAX_BYTES), b""))
    elif len(data := first + source.read(MAX_BYTES + 1 - len(first))) <= MAX_BYTES:
        yield data
    else:
        raise checks.BadReplay("this is not a Wyrmhall replay: it is larger than 64 MiB")


def _read(file: Path) -> checks.Replay:
    first, *others = itertools.islice(_documents(file), 2)
    if others:
        raise checks.BadReplay("this is an export of many matches: give one of its lines")
    return checks.read_replay(first)


def _verify_export(lines: Iterable[bytes]) -> None:
    count = failed = 0
    for count, line in enumerate(lines, 1):
        try:
            checks.verify(checks.read_replay(line))
        except checks.BadReplay as error:
            failed += 1
            print(clean(f"Match {count}: {error}"), file=sys.stderr)
    if failed:
        raise checks.BadReplay(f"{failed:,} of its {count:,} matches failed")
    print(f"All {count:,} matches are verified")


def verify(
    file: File,
    seed_hash: Annotated[
        str | None, typer.Option("--seed-hash", "--hash", help="The hash that you saw at the table")
    ] = None,
    digest: Annotated[str | None, typer.Option(help="The digest that you saw at the end")] = None,
) -> None:
    """Check that a match, or each of an export, was dealt from its hash and played by the rules."""
    with _one_line_errors(file):
        documents = _documents(file)
        first, *others = itertools.islice(documents, 2)
        if others and (seed_hash or digest):
            raise checks.BadReplay("--seed-hash and --digest are of one match, and this has many")
        if others:
            _verify_export(itertools.chain([first], others, documents))
            return
        loaded = checks.read_replay(first)
        seen = [None if each is None else each.strip().lower() for each in (seed_hash, digest)]
        match = checks.verify(loaded, *seen)
    result = loaded.result
    print(clean(f"{match.game.name}, table {match.created.table}: verified"))
    print(f"  The secret matches the hash {match.created.seed_hash}")
    for line in _entropy_report(match):
        print(f"  {line}")
    print(f"  All {match.seq} entries are legal, and give the winners {result['winners']}")
    print(f"  They match the digest {result['digest']}")
    if seed_hash is None or digest is None:
        print("  To show that this is the match you saw, give both --seed-hash and --digest")


def _entropy_report(match: Match) -> Iterator[str]:
    if match.play is None:
        yield "Nothing was dealt, because the table ended before its start"
        return
    players = sorted(match.seat_of.values())
    mixed = [seat for seat in players if match.occupant(seat).entropy]
    count = f"{len(mixed)} of {len(players)} players"
    seats = ", ".join(map(str, mixed)) or "none"
    yield f"Seats whose entropy went into the deal: {seats} ({count})"
    for seat in players:
        if seat not in mixed:
            yield f"Seat {seat} added none, so its player cannot rule out a chosen deal"


def replay(
    file: File,
    seat: Annotated[int | None, typer.Option(help="Show it as this seat saw it")] = None,
    step: Annotated[
        bool | None, typer.Option(help="Wait for Enter after each move; the default in a terminal")
    ] = None,
) -> None:
    """Step through a match, with all hands open or as one seat saw it."""
    with _one_line_errors(file):
        loaded = _read(file)
        checks.verify(loaded)
        if seat is not None and not 0 <= seat < loaded.created.size:
            raise checks.BadReplay(f"its seats are 0 to {loaded.created.size - 1}, not {seat}")
    if step is None:
        step = sys.stdin.isatty() and sys.stdout.isatty() if str(file) != "-" else False
    console = Console(highlight=False)
    viewpoint = OPEN_HANDS if seat is None else Viewpoint(seat)
    for seq, events, public, private in _positions(loaded, viewpoint):
        for line in filter(None, (narrate(event, public) for event in events)):
            console.print(Text(line))
        if "board" not in public and "result" not in public:
            continue
        console.rule(f"{seq} of {len(loaded.entries)}")
        console.print(render(public, private, now=public.get("clocks", {}).get("at")))
        if step and "result" not in public:
            try:
                answer = input("Enter: next, a: all the rest, q: quit > ").strip().lower()
            except EOFError:
                return
            if answer == "q":
                return
            step = answer != "a"


def _positions(
    loaded: checks.Replay, viewpoint: Viewpoint
) -> Iterator[tuple[int, list[Any], dict[str, Any], dict[str, Any]]]:
    public: dict[str, Any] = {}
    private: dict[str, Any] = {}
    for frame in frames(loaded.game, loaded.result["secret"], loaded.journal, viewpoint):
        public, private = merge(public, frame["public"]), merge(private, frame.get("private", {}))
        yield frame["seq"], frame["events"], public, private
