"""The limit on open files, and the part of it that clients may not take."""

import contextlib
import resource

from wyrmhall.settings import Settings, StartError

SPARE_CONNECTIONS = 32
"""A node that is out of descriptors still has these, to answer probes and to refuse the rest."""
_OWN_USE = 128
"""For what the node opens later: connections to the store and to Redis, and files."""
_PER_WORKER = 4
_LEAST_FOR_CLIENTS = 64


def kept(settings: Settings) -> int:
    return SPARE_CONNECTIONS + _OWN_USE + _PER_WORKER * settings.workers


def limit() -> int:
    """Read afresh, because an operator can change it with `prlimit`."""
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def is_kept(descriptor: int, settings: Settings) -> bool:
    """The kernel gives out the lowest free number, so a high one means that few are left."""
    return descriptor >= limit() - kept(settings)


def raise_limit(settings: Settings) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    if limit() < (least := kept(settings) + _LEAST_FOR_CLIENTS):
        raise StartError(
            f"the limit on open files is {limit()}, and a node needs {least}; see `ulimit -n`"
        )
