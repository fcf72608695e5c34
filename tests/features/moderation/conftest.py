import pytest

from tests.features.moderation.kit import TOKEN, Operator, register


@pytest.fixture
async def operator(hall):
    await hall.start(admin_token=TOKEN)
    return Operator(hall)


@pytest.fixture
async def mod(hall, operator):
    """A moderator's socket."""
    wire = await register(hall, "Warden")
    await operator.post("add-moderator", "Warden")
    return wire
