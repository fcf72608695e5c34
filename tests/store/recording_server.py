"""`wyrmhall`, which also writes each statement, with its values, to the file named in STATEMENTS.

It listens to the drivers, so it also hears what does not pass through SQLAlchemy.
"""

import json
import os
import sqlite3

import psycopg
from sqlalchemy import Pool, event

from wyrmhall.cli import main


def record(statement):
    with open(os.environ["STATEMENTS"], "a") as file:
        file.write(json.dumps(statement) + "\n")


class RecordingCursor(psycopg.Cursor):
    def execute(self, query, params=None, **options):
        record(psycopg.ClientCursor(self.connection).mogrify(query, params))
        return super().execute(query, params, **options)

    def executemany(self, query, params_seq, **options):
        record(psycopg.ClientCursor(self.connection).mogrify(query, params_seq[0]))
        return super().executemany(query, params_seq, **options)


def listen(connection, _):
    if isinstance(connection, sqlite3.Connection):
        connection.set_trace_callback(record)
    else:
        connection.cursor_factory = RecordingCursor


if __name__ == "__main__":
    event.listen(Pool, "connect", listen)
    main()
