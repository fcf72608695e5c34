"""Nobody can pass for a hall that has a name of its own."""

import pytest

from tests.features.sites.kit import jwt_settings, visit
from tests.support.wire import Refused
from wyrmhall.users.reserved_names import is_reserved

INN, PASSWORD = "The Teal Inn", "a long enough secret"


@pytest.mark.parametrize(
    "hall_name, reserved, free",
    [
        (
            INN,
            [INN, "teal inn", "[Teal Inn staff]", "TeaI_Inn 2", "Admin"],
            ["Teal", "Teal Inn fan"],
        ),
        ("C++ (64)", ["C++ (64)", "c64 team"], ["C", "64"]),
        ("🐉", ["Wyrmhall"], ["🎲", "Team"]),
    ],
)
def test_it_is_reserved_as_a_title_is(hall_name, reserved, free):
    assert [name for name in reserved + free if is_reserved(name, hall_name)] == reserved


async def test_no_user_bot_or_clan_can_take_it(hall, tmp_path):
    await hall.start(hall_name=INN, **jwt_settings(tmp_path))
    with pytest.raises(Refused, match="is reserved"):
        await hall.dial(name=INN)
    ada = await hall.dial()
    refused = [
        await ada.refusal("rename", name=INN),
        await ada.refusal("register", name=INN, password=PASSWORD),
    ]
    await ada.ask("register", name="Ada", password=PASSWORD)
    refused += [await ada.refusal(kind, name=INN) for kind in ("bot_token", "clan_create")]
    assert all("is reserved" in each.message for each in refused)
    assert (await visit(hall, name=INN)).user["name"].startswith("Player ")
