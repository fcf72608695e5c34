import io
import random

import msgspec
import pytest
from rich.console import Console

from wyrmhall.engine.playout import Playout
from wyrmhall.engine.registry import installed_games
from wyrmhall_client.terminal import describe, narrate, render
from wyrmhall_client.terminal.display import outcome
from wyrmhall_client.terminal.games import DISPLAYS, Display
from wyrmhall_client.terminal.menu import PAGE, Choice, Menu

HOSTILE = "\x1b[2J\x9b1m\u202e\n[bold]:cat:{0}"
SETUPS = [
    pytest.param(game, max(preset.seats), preset.options, id=f"{game}-{preset.name}")
    for game in DISPLAYS
    for preset in installed_games()[game].presets
] + [pytest.param("dragonlance", 3, {"advanced": True, "leaders": "chosen"}, id="chosen leaders")]


def as_sent(value):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value))


def public_of(game, playout, name="Player"):
    seats = {str(seat): {"name": f"{name} {seat}"} for seat in range(playout.seats)}
    table = {"game": game, "status": "playing", "seats": seats}
    return as_sent(table | {"board": playout.board, "to_move": playout.to_move})


def reachable(menu):
    assert len(menu.items) <= 2 * PAGE
    for item in menu.items:
        yield from [item.move] if isinstance(item, Choice) else reachable(item)


@pytest.mark.parametrize(("game", "seats", "options"), SETUPS)
def test_a_game_has_its_own_words_for_every_board_move_and_event(game, seats, options):
    playout, dice = Playout(game, seats, options, seed=1), random.Random(1)
    public = public_of(game, playout)
    for step in range(300):
        if not playout.to_move:
            break
        seat, display = playout.to_move[0], DISPLAYS[game](public, playout.to_move[0])
        moves = as_sent(playout.moves(seat))
        if step % 10 == 0:
            assert [*display.table(), *display.guide()]
            list(display.hand(as_sent(playout.private(seat))) if playout.private(seat) else ())
        assert all(display.move(move) != Display(public).move(move) for move in moves)
        assert all(display.group(move) for move in moves)
        offered = list(reachable(Menu.of(moves, public)))
        assert sorted(map(str, offered)) == sorted(map(str, moves))
        move = playout.suggest(seat, "normal", seed=step) if step % 4 else dice.choice(moves)
        events = as_sent(playout.play(seat, move))
        public = public_of(game, playout)
        for event in events:
            assert DISPLAYS[game](public).event(event) != Display(public).event(event)
    assert list(DISPLAYS[game](public).table())


@pytest.mark.parametrize("game", [*DISPLAYS, "unknown"])
def test_a_name_cannot_steer_the_terminal_or_be_read_as_markup(game):
    playout = Playout(game if game in DISPLAYS else "dragonheart")
    public = public_of(game, playout, HOSTILE)
    ended = public | {"status": "finished", "result": {"winners": [0], "scores": {"0": 1}}}
    console = Console(file=io.StringIO(), width=500)
    console.print(render(public), render(ended))
    told = narrate({"kind": "table.joined", "seat": 0}, public) + outcome(ended)
    for text in (console.file.getvalue(), told):
        assert "\ufffd[bold]:cat:{0}" in text
        assert not set(text) & set("\x1b\x9b\u202e")


def test_a_move_in_the_arena_names_the_seats_own_dragon_and_its_name_stays_text():
    team = {"dragons": [{"species": "ashback", "name": HOSTILE}]}
    playout = Playout("dragon-arena", loadouts=[None, team])
    public, pick = public_of("dragon-arena", playout), playout.moves(1)[0]
    assert describe(pick, public) == "Pick dragon 1"
    entered = {"kind": "entered", "seat": 1, "dragon": 0, "cause": "lead"}
    for text in (describe(pick, public, 1), narrate(entered, public), render(public).plain):
        assert "\ufffd[bold]:cat:{0}" in text and "\x1b" not in text


def test_an_unknown_game_or_version_is_shown_generically():
    for game in ("nim", "dragonheart"):
        public = {"game": game, "status": "playing", "seats": {"0": {"name": "Ann"}}}
        public["board"] = {"heaps": [3, 4], "last_take": {"from": 1, "all": True}}
        lines = render(public, {"secret": "\x1b"}).plain.splitlines()
        assert lines[1:] == ["heaps: 3, 4", "last take: from 1, all yes", "secret: \ufffd"]
        assert describe({"take": 2, "heap": 0}, public) == "Take 2, heap 0"
        assert narrate({"kind": "took", "seat": 0, "stones": 2}, public) == "Ann: took (stones 2)"


def test_the_open_view_shows_every_hand():
    playout = Playout("dragonheart")
    hands = {str(seat): playout.private(seat) for seat in range(2)}
    assert render(public_of("dragonheart", playout), hands).plain.count("Hand:") == 2


def test_a_game_over_days_shows_the_running_clock_and_holidays_but_no_empty_bank():
    day = {"turn_ms": 86_400_000, "bank_ms": 0}
    seats = {str(seat): {"name": name} for seat, name in enumerate(["Ann", "Bo", "Cy"])}
    clocks = {
        "at": 1000,
        "running": [0],
        "holidays": {"2": 9000},
        "seats": dict.fromkeys(seats, day),
    }
    public = {"game": "unknown", "status": "playing", "board": {}, "seats": seats, "to_move": [0]}
    shown = render(public | {"clocks": day | clocks}, now=1000).plain
    assert "(time left: Ann 1d 0h, Cy on holiday)" in shown


def test_a_running_clock_is_counted_down():
    public = public_of("dragonheart", Playout("dragonheart"))
    left = {"turn_ms": 30_000, "bank_ms": 60_000}
    public["clocks"] = {"at": 1000, "running": [0], "seats": {"0": left, "1": left}}
    assert "Player 0 1:20, Player 1 1:00" in render(public, now=11_000).plain


def test_a_long_list_is_paged_and_can_be_searched():
    moves = [{"take": number} for number in range(2000)]
    menu = Menu.of(moves, {"game": "nim"})
    assert len(menu.items) <= PAGE and list(reachable(menu)) == moves
    assert [choice.move for choice in menu.search("TAK 1234").choices] == [{"take": 1234}]
    assert menu.pick(0) is None


@pytest.mark.parametrize(("teams", "told"), [([[0], [1]], "A draw"), ([[0, 1]], "Ada and Bo won")])
def test_a_win_for_all_is_a_draw_only_between_opponents(teams, told):
    seats = {"0": {"name": "Ada"}, "1": {"name": "Bo"}}
    result = {"winners": [0, 1], "reason": "gold"}
    public = {"status": "finished", "seats": seats, "teams": teams, "result": result}
    assert outcome(public) == f"{told} (gold)."
