"""Turns a `postgresql://` URL into libpq's parameters, and shows it without its password."""

import re
from urllib.parse import parse_qs, unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from wyrmhall.settings import StartError

# libpq parses the hosts and the name. Release 0.1.0 accepted more than it does in the other parts:
# a bare / or % in the password, and a bare = or a + for a space in the query.
_PARTS = re.compile(
    r"[^:]+://"
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>(?:(?!\?\w+=)[^@])*))?@)?"
    r"(?P<place>[^?]*)"
    r"\??(?P<query>.*)",
    re.DOTALL,
)
_HOST_AND_PORT = re.compile(r"([^:/]+):(\d+)")
_SECRETS = ("password", "sslpassword")


class PostgresAddress:
    def __init__(self, url: str) -> None:
        self.parameters = _parse(url)
        hosts = self.parameters.get("host") or self.parameters.get("hostaddr", "")
        self.has_several_hosts = "," in hosts
        if self.has_several_hosts:
            self.parameters.setdefault("target_session_attrs", "read-write")

    def __str__(self) -> str:
        user, host, port, name = map(self.parameters.get, ("user", "host", "port", "dbname"))
        hosts, ports = (host or "").split(","), (port or "").split(",")
        ports = ports if len(ports) == len(hosts) else ports[:1] * len(hosts)
        places = ",".join(f"{h}:{p}" if p else h for h, p in zip(hosts, ports, strict=True))
        return f"postgresql://{f'{user}@' if user else ''}{places}/{name or ''}"

    def without_secrets(self, text: str) -> str:
        for secret in filter(None, map(self.parameters.get, _SECRETS)):
            text = text.replace(secret, "***")
        return text


def _parse(url: str) -> dict[str, str]:
    """No error quotes the URL, since any part of a malformed one may be a piece of the password."""
    parts = _PARTS.fullmatch(url)
    assert parts is not None
    if "@" in parts["place"] or "@" in parts["query"].partition("=")[0]:
        raise StartError("--database: write an @ in the password as %40")
    given = {key: unquote(parts[key]) for key in ("user", "password") if parts[key]}
    given |= _parse_query(parts["query"])
    try:
        parsed = conninfo_to_dict(make_conninfo(f"postgresql://{parts['place']}", **given))
    except (psycopg.Error, UnicodeError, TypeError):
        raise StartError(
            "--database is not a URL that libpq accepts; check its hosts and its parameters' names"
        ) from None
    parameters = {key: str(value) for key, value in parsed.items()}
    if not re.fullmatch(r"[\d,]*", parameters.get("port", "")):
        raise StartError("--database has a port that is not a number")
    return parameters


def _parse_query(query: str) -> dict[str, str]:
    values = parse_qs(query)
    parameters = {key: ",".join(each) for key, each in values.items()}
    # Release 0.1.0 took several hosts as ?host=a:5432&host=b:5432.
    pairs = [_HOST_AND_PORT.fullmatch(host) for host in values.get("host", ())]
    if any(pairs):
        hosts = zip(pairs, values["host"], strict=True)
        parameters["host"] = ",".join(pair[1] if pair else host for pair, host in hosts)
        parameters["port"] = ",".join(pair[2] if pair else "" for pair in pairs)
    return parameters
