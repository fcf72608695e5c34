"""An aggregate that lets one query return a list with each row."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class JsonList(FunctionElement[Any]):
    """A column's values as a list, in no particular order."""

    type = JSON()
    inherit_cache = True


@compiles(JsonList, "sqlite")
def _in_sqlite(element: JsonList, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_group_array({compiler.process(element.clauses, **options)})"


@compiles(JsonList, "postgresql")
def _in_postgresql(element: JsonList, compiler: SQLCompiler, **options: Any) -> str:
    return f"coalesce(json_agg({compiler.process(element.clauses, **options)}), '[]')"
