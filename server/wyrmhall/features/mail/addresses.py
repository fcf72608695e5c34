"""Reads an e-mail address as people type or paste it."""

import re
import unicodedata
from urllib.parse import unquote

import idna

from wyrmhall.text import without_invisibles

MAX_ADDRESS = 254

# No % or !, with which some servers pass mail on to another address, and no =?, which a mail
# program would decode.
_ATOM = r"(?:(?!=\?)[a-z0-9#$&'*+/=?^_`{|}~-])+"
_LOCAL_PART = re.compile(rf"{_ATOM}(?:\.{_ATOM})*")
_WITH_NAME = re.compile(r"([^<>]*)<([^<>]*)>")
_ANY_ADDRESS = re.compile(r"[^\s\"']+@[^\s\"']+")


def parse_address(typed: str, *, public: bool = True) -> str | None:
    """One address, in lower case and ASCII. Only one that is not `public` may be at `localhost`."""
    text = unicodedata.normalize("NFKC", without_invisibles(typed)).lower()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").strip().rstrip(".,;")
    name = ""
    if named := _WITH_NAME.fullmatch(text):
        name, text = named[1], named[2].strip()
    if text.startswith("mailto:"):
        text = unquote(text.removeprefix("mailto:").partition("?")[0]).strip().lower()
    local, _, domain = text.partition("@")
    if len(local) > 64 or not _LOCAL_PART.fullmatch(local):
        return None
    if any(other != text for other in _ANY_ADDRESS.findall(name)):
        return None
    try:
        domain = idna.encode(domain, uts46=True).decode()
    except UnicodeError:
        return None
    rest, _, top = domain.rpartition(".")
    if not top or top.isdigit() or (public and not rest):
        return None
    address = f"{local}@{domain}"
    return address if len(address) <= MAX_ADDRESS else None


def mailbox_of(address: str) -> str:
    """The same for the spellings that many providers deliver to one mailbox."""
    local, _, domain = address.partition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
