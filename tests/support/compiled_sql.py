"""Lets the tests' many short-lived SQLite engines share their compiled statements."""

from sqlalchemy import create_engine

_DIALECTS, _COMPILED = {}, {}


def _sharing_engine(url, **options):
    engine = create_engine(url, execution_options={"compiled_cache": _COMPILED}, **options)
    # The cache's keys hold the dialect, so it must be the same object too.
    engine.dialect = _DIALECTS.setdefault(url.drivername, engine.dialect)
    return engine


def compile_once(patch):
    patch("wyrmhall.store.sqlite.create_engine", _sharing_engine)
