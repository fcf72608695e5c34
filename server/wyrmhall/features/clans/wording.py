"""Checks and tidies what a clan's page is made of."""

import secrets

from wyrmhall.text import clean_line, plain, without_invisibles
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.clans import EMBLEM_PARTS

MAX_DESCRIPTION_LINES = 20
_LIGHT = ("gold", "white")


def clean_message(text: str, field: str = "message") -> str:
    """Typed or pasted text as one line, which may be empty."""
    line = " ".join(text.split())
    return clean_line(line, field) if without_invisibles(line).strip() else ""


def clean_description(text: str) -> str:
    """Its lines are kept, with one empty line at most between two."""
    kept: list[str] = []
    for line in (clean_message(each, "description") for each in text.splitlines()):
        if line or (kept and kept[-1]):
            kept.append(line)
    description = "\n".join(kept).strip()
    if description.count("\n") >= MAX_DESCRIPTION_LINES:
        raise Refusal("bad_request", f"a description has at most {MAX_DESCRIPTION_LINES} lines")
    return description


def clean_emblem(emblem: str) -> str:
    words = [word.strip() for word in plain(emblem).lower().split(".")]
    if len(words) != len(EMBLEM_PARTS):
        parts = ", ".join(EMBLEM_PARTS)
        raise Refusal("bad_request", f"an emblem has these parts, joined by full stops: {parts}")
    for word, (part, choices) in zip(words, EMBLEM_PARTS.items(), strict=True):
        if word not in choices.split():
            raise Refusal("bad_request", f"an emblem's {part} must be one of: {choices}")
    return ".".join(words)


def random_emblem() -> str:
    """A light charge on a dark field, so that it can be made out."""
    shapes, patterns, charges, colours, *_ = map(str.split, EMBLEM_PARTS.values())
    dark = secrets.SystemRandom().sample([each for each in colours if each not in _LIGHT], 2)
    drawn = map(secrets.choice, (shapes, patterns, charges))
    return ".".join([*drawn, *dark, secrets.choice(_LIGHT)])
