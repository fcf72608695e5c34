import copy
import json

import pytest

from tests.support.servers import wyrmhall
from tests.support.wire import merged, play_out
from wyrmhall.cli import replays as commands
from wyrmhall.match.verify import BadReplay, read_replay, verify
from wyrmhall_protocol.entries import digest

_played = {}


@pytest.fixture
async def played(server, dial, http):
    """One finished match for all of these tests: its file, and what its players saw."""
    if not _played:
        players = [await dial(server, name=name) for name in ("Zoë 🐉", "[red]李[/red]")]
        table = (await players[0].ask("create", game="dragonheart", seats=2))["table"]
        await players[0].ask("ready", table=table, entropy="première")
        await players[1].ask("join", table=table, entropy="second")
        result = await play_out(players, table)
        data = (await http.get(f"{server.url}/api/tables/{table}/replay")).content
        seen = {
            "seed_hash": players[0].views[table].public["seed_hash"],
            "digest": result["digest"],
        }
        _played.update(table=table, data=data, seen=seen, players=players)
    return _played


def check(document, **seen):
    return verify(read_replay(json.dumps(document).encode()), **seen)


def test_verify_confirms_a_match_against_what_a_player_saw(played, tmp_path):
    (file := tmp_path / "match.json").write_bytes(played["data"])
    seen = played["seen"]

    good = wyrmhall(
        "verify", file, "--seed-hash", seen["seed_hash"].upper(), "--digest", seen["digest"]
    )
    bad = wyrmhall("verify", file, "--digest", "0" * 64)

    assert (good.returncode, "went into the deal: 0, 1" in good.stdout) == (0, True)
    assert (bad.returncode, bad.stderr.count("\n")) == (1, 1)
    assert "not the one that you saw" in bad.stderr


@pytest.mark.parametrize(
    ("joins", "told"),
    [
        (True, ["went into the deal: 0 (1 of 2 players)", "Seat 1 added none"]),
        (False, ["Nothing was dealt"]),
    ],
)
async def test_verify_says_whose_entropy_is_missing(hall, tmp_path, capsys, joins, told):
    host, guest = await hall.dial(), await hall.dial()
    table = (await host.ask("create", game="dragonheart", seats=2))["table"]
    await host.ask("ready", table=table, entropy="ember")
    if joins:
        await guest.ask("join", table=table)
    await host.ask("resign", table=table)
    (file := tmp_path / "match.json").write_bytes(
        (await hall.get(f"/api/tables/{table}/replay")).content
    )

    commands.verify(file)

    shown = capsys.readouterr().out
    assert all(line in shown for line in told) and ("went into" in shown) == joins


def test_replay_steps_through_a_match_with_names_as_text(played, tmp_path):
    (file := tmp_path / "match.json").write_bytes(played["data"])
    entries = len(json.loads(played["data"])["entries"])

    whole = wyrmhall("replay", file)
    stepped = wyrmhall("replay", file, "--seat", 1, "--step", input="\nq\n")

    assert f"{entries} of {entries}" in whole.stdout
    assert "[red]李[/red]" in whole.stdout
    assert (f"5 of {entries}" in stepped.stdout, f"6 of {entries}" in stepped.stdout) == (
        True,
        False,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_the_file_reads_the_same_however_it_was_saved(played, encoding):
    document = json.loads(played["data"])
    document["entries"] = [dict(reversed(entry.items())) for entry in document["entries"]]
    text = json.dumps(document, indent=4, ensure_ascii=False).replace("\n", "\r\n")

    assert played["data"].isascii()
    assert verify(read_replay(text.encode(encoding)), **played["seen"]).result == document["result"]


def test_a_file_cut_anywhere_is_called_cut_short(played):
    for length in range(40, len(played["data"]) - 2, 37):
        with pytest.raises(BadReplay, match="cut short"):
            read_replay(played["data"][:length])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n", "not a Wyrmhall replay"),
        (b"PK\x03\x04\x14\x00", "unpack it"),
        (b'{"code": "forbidden"}', "not a Wyrmhall replay"),
        (b"[" * 100_000, "not a Wyrmhall replay"),
        (b'{"format": "wyrmhall-replay", "version": 3}', "version 3"),
    ],
    ids=["empty", "image", "archive", "other JSON", "deep", "newer"],
)
def test_a_foreign_file_gets_a_clear_message(data, message):
    with pytest.raises(BadReplay, match=message):
        read_replay(data)


CHANGES = {
    "secret does not match": lambda file: file["result"].update(secret="0" * 64),
    "entry 9 fails: seat . could not play": lambda file: file["entries"][8]["move"].update(
        values=[9]
    ),
    "entry 9 fails: seat . had no prompt": lambda file: file["entries"].pop(8),
    r"entry \d+ fails": lambda file: file["entries"][2].update(entropy="another"),
    "entry 7 is malformed": lambda file: file["entries"][6].update(seat="left"),
    "has not ended": lambda file: file["entries"].pop(),
    "`winners` should be": lambda file: file["result"].update(winners=[5]),
    "do not match the result's digest": lambda file: file["entries"][1]["user"].update(name="Eve"),
    "not installed": lambda file: file["entries"][0].update(game="chess"),
}


@pytest.mark.parametrize("message", CHANGES)
def test_a_changed_file_says_where_it_fails(played, message):
    document = json.loads(played["data"])
    CHANGES[message](document)
    with pytest.raises(BadReplay, match=message):
        check(document)


def test_a_forgery_that_is_whole_in_itself_fails_against_the_digest_that_was_seen(played):
    forged = copy.deepcopy(json.loads(played["data"]))
    forged["entries"][1]["user"]["name"] = "Eve"
    forged["result"]["digest"] = digest(forged["entries"])

    check(forged)
    with pytest.raises(BadReplay, match="not the one that you saw"):
        check(forged, **played["seen"])


async def test_frames_are_those_that_each_seat_got_and_open_shows_every_hand(played, server, http):
    url = f"{server.url}/api/tables/{played['table']}/frames"
    hands = {}
    for patch in (await http.get(f"{url}?view=open")).json()["patches"]:
        hands = merged(hands, patch.get("private", {}))

    for seat, player in enumerate(played["players"]):
        patches = (await http.get(f"{url}?view={seat}")).json()["patches"]
        assert patches[3:] == [patch for patch in player.pushes("patch") if patch["seq"] > 4]
        assert hands[str(seat)] == player.views[played["table"]].private
    assert (await http.get(f"{url}?view=2")).status_code == 400
