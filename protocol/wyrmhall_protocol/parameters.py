"""The values that a route's parameters take. The server checks them, and OpenAPI lists them."""

from typing import Any, Self

from wyrmhall_protocol.limits import MAX_INTEGER


class Parameter(str):
    """A parameter's description, as a route's `query` has always held, with its JSON Schema."""

    schema: dict[str, Any]
    expected: str
    """What a refusal says that it must be."""
    required: bool

    def __new__(
        cls, description: str, schema: dict[str, Any], expected: str, required: bool = False
    ) -> Self:
        self = super().__new__(cls, description)
        self.schema, self.expected, self.required = schema, expected, required
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str(self), self.schema, self.expected


def whole_number(description: str, least: int = 0, most: int = MAX_INTEGER) -> Parameter:
    schema = {"type": "integer", "minimum": least, "maximum": most}
    return Parameter(description, schema, f"a whole number from {least} to {most}")


def one_of(description: str, *values: str) -> Parameter:
    expected = f"one of {', '.join(values)}" if values[1:] else f"{values[0]}, or be left out"
    return Parameter(description, {"type": "string", "enum": list(values)}, expected)


def matching(description: str, pattern: str, expected: str, *, required: bool = False) -> Parameter:
    """The whole value must match `pattern`, which keeps to what Python and JavaScript share."""
    schema = {"type": "string", "pattern": f"^(?:{pattern})$"}
    return Parameter(description, schema, expected, required)


def as_parameter(description: str) -> Parameter:
    """A parameter that has only a description takes any text."""
    if isinstance(description, Parameter):
        return description
    return matching(description, r"[^\x00]*", "text with no NUL")


def page_query(cursor: str) -> dict[str, str]:
    """The parameters of a list whose `next` has the pattern `cursor`."""
    return {
        "limit": whole_number("Rows a page, 1 to 100; 50 by default", 1, 100),
        "after": matching("The `next` of the page before", cursor, "the `next` of a page"),
    }
