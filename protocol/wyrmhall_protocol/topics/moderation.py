"""What the operator tells users."""

from typing import Literal, TypedDict


class Notice(TypedDict):
    """An announcement by the operator."""

    type: Literal["notice"]
    text: str
