"""`--option NAME=VALUE`, read by the game's schema."""

from typing import Literal

import msgspec
import pytest
from rich.console import Console

from wyrmhall_client.terminal.arguments import BotLevel, parse_options, split_options
from wyrmhall_client.terminal.wishes import Wish, find_table


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        (str, "true", "true"),
        (str, "1.50", "1.50"),
        (str, '"true"', "true"),
        (str | None, "3", "3"),
        (str | None, "null", None),
        (Literal["level", "true"], "true", "true"),
        (Literal["level", "true"], '"true"', "true"),
        (Literal["level", "true"], "null", None),
        (Literal["1", "2"] | None, "2", "2"),
        (int | str, "3", 3),
        (bool, "true", True),
        (int, "many", "many"),
        (list[str], '["a"]', ["a"]),
    ],
)
def test_a_value_is_json_unless_its_option_takes_it_as_text(kind, typed, value):
    schema = {"properties": {"mode": msgspec.json.schema(kind)}}
    assert parse_options([f"mode={typed}", "other=1"], schema) == {"mode": value, "other": 1}


async def test_a_new_table_gets_the_text_that_was_typed(user):
    wish = Wish("dragon-arena", None, split_options(["strength=true"]), BotLevel.EASY, queue=False)
    table = await find_table(await user(), wish, Console())
    assert table.public["options"]["strength"] == "true"
