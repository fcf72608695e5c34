"""Counts people who may be on several nodes at once, without reading every one of their ids."""

import heapq
from collections.abc import Iterable, Sequence

SAMPLE_SIZE = 500


def sample_of(users: Iterable[str]) -> tuple[str, ...]:
    """The lowest ids. Ids are random, so this is a fair sample, and every node takes the same."""
    return tuple(heapq.nsmallest(SAMPLE_SIZE, users))


def count_people(nodes: Sequence[tuple[int, Sequence[str]]]) -> int:
    """Takes each node's number of users and its sample of them.

    It is exact while every sample holds all of its node's users. Beyond that, the share of repeats
    in the samples is taken for the share among all. A node of 0.1.0 may give no sample.
    """
    unsampled = sum(count for count, sample in nodes if not sample)
    sampled = [(count, sample) for count, sample in nodes if sample]
    if not sampled:
        return unsampled
    ids = [user for _, sample in sampled for user in sample]
    if cut_at := [max(sample) for count, sample in sampled if len(sample) < count]:
        # Only up to this id do the samples show every node on which a user is.
        last = min(cut_at)
        ids = [user for user in ids if user <= last]
    return unsampled + round(sum(count for count, _ in sampled) * len(set(ids)) / len(ids))
