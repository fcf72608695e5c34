"""Cheap password hashes. A real one takes 64 MiB and a fifth of a second, and tests make many."""

from argon2 import PasswordHasher

from wyrmhall.features.accounts import password_hashes

CHEAP = PasswordHasher(time_cost=2, memory_cost=8, parallelism=1)


def hash_cheaply(assign=setattr):
    assign(password_hashes, "_HASHER", CHEAP)
    assign(password_hashes, "_PARAMETERS", CHEAP._parameters)
