import pytest

from tests.support.examples import code_blocks
from tests.support.servers import wyrmhall

REIGN = "reign-of-dragoness"
BOTS = """
async def curious(turn):
    assert list(turn.public) == ["game", "options", "size", "board", "to_move"]
    assert (turn.public["options"], turn.public["to_move"]) == ({"rounds": 1}, [turn.seat])
    worlds = [turn.imagine() for _ in range(20)]
    assert all(list(world.private(turn.seat)["hand"]) == turn.private["hand"] for world in worlds)
    assert len({world.private(1 - turn.seat)["hand"] for world in worlds}) > 1
    turn.public["board"]["cards"].clear()
    assert worlds[0].board["cards"]
    return turn.moves[-1]


def cheat(turn):
    return {"action": "win"}
"""


@pytest.fixture
def arena(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)

    def run(line):
        return wyrmhall("arena", *line.split(), cwd=tmp_path)

    return run


def test_the_stronger_level_is_named_on_either_side(arena):
    lines = arena(f"{REIGN} easy normal --games 10 --seed 3").stdout.splitlines()
    assert lines[0] == f"{REIGN}, 2 seats, options {{}}, seeds 3 to 7"
    assert lines[1:] == [
        "easy against normal: 0 won, 0 drawn, 10 lost",
        "easy scores 0.0% (95% interval 0.0% to 27.8%)",
        "normal is stronger.",
    ]


def test_an_option_that_is_text_may_look_like_json(arena):
    played = arena("dragon-arena easy easy --games 2 --option strength=true")
    assert 'options {"strength": "true"}' in played.stdout


def test_too_few_games_name_no_stronger_bot(arena):
    report = arena(f"{REIGN} normal easy --games 2").stdout
    assert "2 won" in report
    assert "do not tell the two apart" in report
    assert "stronger" not in report


@pytest.mark.parametrize("bot", ["mine.py:curious", "mine:curious"])
def test_a_users_bot_gets_its_own_view_and_imagined_games(arena, bot):
    played = arena(f"{REIGN} {bot} easy --games 2 --option rounds=1")
    assert (played.returncode, played.stderr) == (0, "")
    assert f"{bot} against easy" in played.stdout


def test_the_bot_in_the_docs_beats_easy_with_the_command_given_there(arena, tmp_path):
    (tmp_path / "mybot.py").write_text(code_blocks("bots.md", "python")[0])
    played = arena(code_blocks("bots.md", "sh")[1].removeprefix("wyrmhall arena"))
    assert "mybot.py:look_ahead is stronger." in played.stdout


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("chess easy easy", "there is no game 'chess'"),
        (f"{REIGN} brutal easy", "expected easy, normal, hard, file.py:function"),
        (f"{REIGN} absent.py:bot easy", "cannot load absent.py: FileNotFoundError"),
        (f"{REIGN} mine.py:absent easy", "mine.py has no function 'absent'"),
        (f"{REIGN} mine.py:cheat easy", "seed 0: {'action': 'win'} is not among the moves"),
        (f"{REIGN} easy easy --option rounds=0", "rounds (1 to 20)"),
        (f"{REIGN} easy easy --option rounds", "NAME=VALUE"),
        (f"{REIGN} easy easy --seats 9", "not 9"),
        (f"{REIGN} easy easy --games 3", "must be even"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(arena, line, complaint):
    refused = arena(line)
    assert refused.returncode == 2
    assert complaint in refused.stderr
    assert "Traceback" not in refused.stderr


def test_the_first_movers_share_is_set_beside_an_even_one():
    line = "dragonlance --seats 3 --bot easy --games 4 --seed 5 --option max_rounds=1"
    assert wyrmhall("first-mover", *line.split()).stdout.splitlines() == [
        'dragonlance, 3 seats, options {"max_rounds": 1}, seeds 5 to 8',
        "Between easy bots the first mover wins 33.3% (95% interval 7.5% to 75.5%)",
        "An even share is 33.3%.",
    ]
