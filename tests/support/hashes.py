import pytest
from argon2 import PasswordHasher

from wyrmhall.features.accounts import password_hashes


@pytest.fixture
def cheap_hashes(monkeypatch):
    """Makes the nodes in this process hash passwords in no time, and gives their hasher."""
    hasher = PasswordHasher(time_cost=2, memory_cost=8, parallelism=1)
    monkeypatch.setattr(password_hashes, "_HASHER", hasher)
    monkeypatch.setattr(password_hashes, "_PARAMETERS", hasher._parameters)
    return hasher
