"""Which addresses may be sent to. These are pure functions, which look nothing up."""

import pytest

from wyrmhall.features.web_push.services import PushServices
from wyrmhall.settings import StartError


@pytest.mark.parametrize(
    "origin, rest",
    [
        ("https://fcm.googleapis.com", "/fcm/send/a-B_c:d"),
        ("https://updates.push.services.mozilla.com", "/wpush/v2/gAAAA=="),
        ("https://web.push.apple.com", ":443/QF8w"),
        ("https://wns2-par02p.notify.windows.com", "/w/?token=BQYAAA%2b%2f"),
    ],
)
def test_the_browsers_own_services_are_known(origin, rest):
    assert PushServices("").destination(origin + rest).origin == origin


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com:443@example.org/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org/.push.apple.com",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/é",
        "https://127.0.0.1/a",
        "https://localhost/a",
        "https://[::1]/a",
        "fcm.googleapis.com",
    ],
)
def test_no_other_address_is(endpoint):
    assert PushServices("").destination(endpoint) is None


@pytest.mark.parametrize(
    "typed, allowed, refused",
    [
        ("127.0.0.1:9000", "http://127.0.0.1:9000/a", "http://127.0.0.1:9001/a"),
        ("localhost", "http://localhost:9000/a", "http://localhost:99999/a"),
        ("[::1]:9000", "https://[::1]:9000/a", "http://127.0.0.1:9000/a"),
        ("push.example.org", "https://push.example.org:8443/a", "http://push.example.org/a"),
        ("HTTPS://Push.Example.org/", "https://push.example.org/a", "https://push.example.org:1/a"),
        ("http://push.test:81", "http://push.test:81/a", "https://push.test:81/a"),
        ("*.example.org", "https://a.example.org/a", "https://anexample.org/a"),
        (" a.test, b.test c.test,", "https://c.test/a", "https://d.test/a"),
    ],
)
def test_an_operator_adds_a_service_as_they_would_write_it(typed, allowed, refused):
    services = PushServices(typed)
    assert services.destination(allowed) and services.destination("https://web.push.apple.com/a")
    assert services.destination(refused) is None


@pytest.mark.parametrize(
    "typed", ["*", "ftp://a.test", "https://a.test/push", "me@a.test", "a.test:0", "a.test:70000"]
)
def test_what_is_not_a_host_stops_the_start(typed):
    with pytest.raises(StartError, match="--push-hosts takes hosts or origins") as raised:
        PushServices(f"localhost,{typed}")
    assert repr(typed) in str(raised.value)
