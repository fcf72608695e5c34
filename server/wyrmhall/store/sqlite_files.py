"""Claims a SQLite store's files, and refuses them if opening them would hide a loss."""

import fcntl
import logging
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from wyrmhall.settings import StartError
from wyrmhall.store.write_ahead_log import find_loss

TOKEN_FILE = "admin.token"
"""It is written beside a store once that holds a hall."""
ACCEPT_FILE = "accept-loss"
"""The operator makes it beside a store, to start without what a damaged log has lost."""

log = logging.getLogger(__name__)


def claim(path: Path) -> int:
    """Create or check the store's files. The descriptor returned keeps other servers out."""
    lock = _lock(path)
    try:
        if not _size(path):
            require_new_hall(path, "is empty" if path.exists() else "is missing")
            # The file holds the secrets of running matches. SQLite gives its side files its mode.
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        _check_log(path)
    except BaseException:
        os.close(lock)
        raise
    return lock


def require_new_hall(path: Path, state: str) -> None:
    """Refuse to make a new hall in the place of a lost one. `state` says how the store looks."""
    # SQLite would delete a log whose store is empty.
    traces = [] if _size(path) else [_beside(path, "-wal")]
    # The token may belong to another hall in the same folder.
    if set(path.parent.glob("*.lock")) <= {_beside(path, ".lock")}:
        traces.insert(0, path.with_name(TOKEN_FILE))
    if found := " and ".join(str(trace) for trace in traces if _size(trace)):
        raise StartError(
            f"the store {path} {state}, but there was a hall here, which left {found}; "
            f"restore a backup, or remove {found} to begin a new hall"
        )


def _lock(path: Path) -> int:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(f"{path}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(f"cannot write to the data folder {path.parent}: {reason}") from None
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise StartError(
            f"another server is using {path}; several nodes need PostgreSQL and Redis"
        ) from None
    return descriptor


def _check_log(path: Path) -> None:
    """SQLite stops at a log's first bad frame and says nothing, so we must look before it does."""
    wal, index, accepted = _beside(path, "-wal"), _beside(path, "-shm"), path.with_name(ACCEPT_FILE)
    if loss := find_loss(path, wal, index):
        if not accepted.exists():
            raise StartError(
                f"the write-ahead log {wal} is damaged ({loss}), so confirmed moves would be lost. "
                f"Nothing has been changed. Restore a backup, or create the file {accepted} "
                "to go on from before the damage"
            )
        kept = Path(tempfile.mkdtemp(prefix="damaged-", dir=path.parent))
        for file in filter(Path.exists, (path, wal, index)):
            shutil.copy2(file, kept)
        with closing(sqlite3.connect(path)) as store:
            # The frames past the damage must go, or they would be found again.
            store.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        log.warning("went on from before the log's damage (%s); the files are in %s", loss, kept)
    # It accepts one loss, and not the next.
    accepted.unlink(missing_ok=True)


def _beside(path: Path, suffix: str) -> Path:
    """SQLite keeps its side files beside the target of a symbolic link."""
    return Path(f"{path.resolve() if path.is_symlink() else path}{suffix}")


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
