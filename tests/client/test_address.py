import pytest

from wyrmhall_client import Address
from wyrmhall_client.errors import BadAddress


@pytest.mark.parametrize(
    ("pasted", "ws"),
    [
        ("localhost:8000", "ws://localhost:8000/ws"),
        (" 192.168.1.4:8000/ \n", "ws://192.168.1.4:8000/ws"),
        ("[::1]:8000", "ws://[::1]:8000/ws"),
        ("hall.example", "ws://hall.example/ws"),
        ("hall.example:443", "wss://hall.example/ws"),
        ("http://hall.example:80/", "ws://hall.example/ws"),
        ("<HTTPS://Hall.Example>", "wss://hall.example/ws"),
        ("ws://hall.example:81/ws", "ws://hall.example:81/ws"),
        ("wss://hall.example/games/ws", "wss://hall.example/games/ws"),
        ("https://hall.example/games/t/abc", "wss://hall.example/games/ws"),
    ],
)
def test_an_address_is_taken_as_pasted(pasted, ws):
    assert Address.parse(pasted).ws == ws


def test_a_link_names_its_table_and_invitation():
    address = Address.parse("https://hall.example/t/abc?from=chat#invite=x-y_z")
    assert (address.http, address.table, address.invite) == ("https://hall.example", "abc", "x-y_z")
    assert "x-y_z" not in repr(address)


@pytest.mark.parametrize(
    "pasted",
    [
        *(f"{{}}#invite=xyz{end}" for end in (".", ")", ").", ">", "?fbclid=x", "%29", "\u3002")),
        "{}?fbclid=x#invite=xyz",
        "({}#invite=xyz)",
        "[{}#invite=xyz]",
        "\u201c{}#invite=xyz\u201d",
        "\u2068{}#invite=xyz\u2069 ",
        *(f"{{}}{end}" for end in (".", ")", ">", "?fbclid=x", ".?fbclid=x", "/.", "\u2026")),
    ],
)
def test_a_link_survives_what_is_pasted_around_it(pasted):
    address = Address.parse(pasted.format("https://hall.example/t/abc"))
    assert (address.http, address.table) == ("https://hall.example", "abc")
    assert address.invite == ("xyz" if "invite" in pasted else None)


@pytest.mark.parametrize(
    "text",
    ["", ":80", "ftp://hall", "hall:port", "hall:0", "hall:99999", "a b", "http://[", "a..b"],
)
def test_what_is_no_address_is_refused_with_the_forms_that_are(text):
    with pytest.raises(BadAddress, match="expected host:port"):
        Address.parse(text)
