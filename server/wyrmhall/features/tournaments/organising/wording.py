"""Tidies the names, texts and codes that people type for a tournament."""

import hmac
import unicodedata

from wyrmhall.text import clean_line, plain, without_invisibles
from wyrmhall_protocol.errors import Refusal
from wyrmhall_protocol.topics.organising import MAX_CODE


def clean_title(text: str, field: str, longest: int) -> str:
    title = unicodedata.normalize("NFC", clean_line(" ".join(text.split()), field))
    if len(title) > longest:
        raise Refusal("bad_request", f"the {field} can have at most {longest} characters")
    return title


def clean_text(text: str | None, field: str) -> str:
    """Several lines, or none. A run of blank lines becomes one."""
    lines: list[str] = []
    for typed in (text or "").splitlines():
        if without_invisibles(typed).strip():
            lines.append(clean_line(typed.replace("\t", " "), field))
        elif lines and lines[-1]:
            lines.append("")
    return "\n".join(lines).strip()


def clean_code(code: str | None) -> str | None:
    return None if code is None else clean_title(code, "entry code", MAX_CODE)


def spoken(text: str) -> str:
    """The form in which codes and teams' names are compared, ignoring case and spacing."""
    bare = "".join(plain(text).casefold().split())
    return bare.replace("-", "").strip("\"'.") or bare


def is_code(typed: str, code: str) -> bool:
    return hmac.compare_digest(spoken(typed).encode(), spoken(code).encode())
