import pytest

from wyrmhall.settings import Settings, StartError
from wyrmhall.store.database import open_database
from wyrmhall.store.postgres_address import PostgresAddress

WRITABLE = {"target_session_attrs": "read-write"}


@pytest.mark.parametrize(
    ("url", "parameters", "shown"),
    [
        (
            "postgres://me:ses%40me@a:1,[::1]:2/hall",
            {"user": "me", "password": "ses@me", "host": "a,::1", "port": "1,2"} | WRITABLE,
            "postgresql://me@a:1,::1:2/hall",
        ),
        (
            "postgresql://a,b/hall?target_session_attrs=any&password=sesame",
            {"host": "a,b", "port": ",", "target_session_attrs": "any", "password": "sesame"},
            "postgresql://a,b/hall",
        ),
        ("postgresql://%2Frun%2Fpg/hall", {"host": "/run/pg"}, "postgresql:///run/pg/hall"),
        ("postgresql:///hall?host=/run/pg", {"host": "/run/pg"}, "postgresql:///run/pg/hall"),
        ("postgresql:///hall", {}, "postgresql:///hall"),
        (
            "postgresql://a:1/hall?user=me@example",
            {"host": "a", "port": "1", "user": "me@example"},
            "postgresql://me@example@a:1/hall",
        ),
        # Release 0.1.0 took the rest, though libpq does not.
        (
            "postgresql+psycopg://me:se/s?a%me@a/hall?options=-c+search_path=own",
            {"user": "me", "password": "se/s?a%me", "host": "a", "options": "-c search_path=own"},
            "postgresql://me@a/hall",
        ),
        (
            "postgresql:///hall?host=a:1&host=b",
            {"host": "a,b", "port": "1,"} | WRITABLE,
            "postgresql://a:1,b/hall",
        ),
    ],
)
def test_an_address_is_understood_and_shown_without_its_password(url, parameters, shown):
    address = PostgresAddress(url)
    assert (address.parameters, str(address)) == (parameters | {"dbname": "hall"}, shown)


@pytest.mark.parametrize(
    "url",
    [
        "sesame",
        "mysql://me:sesame@127.0.0.1/hall",
        "postgresql://me:sesame@127.0.0.1:port/hall",
        "postgresql://me:open@sesame@127.0.0.1/hall",
        "postgresql://me:open@a/sesame@127.0.0.1/hall",
        "postgresql://me:open@a?sesame@127.0.0.1/hall",
        "postgresql://me:sesame/hall",
        "postgresql://me:sesame@[::1/hall",
        "postgresql://me:sesame@127.0.0.1/ha%zzll",
        "postgresql://127.0.0.1/hall?password=open&sesame=1",
        "sqlite://",
        "sqlite:///:memory:",
    ],
)
def test_a_malformed_address_is_refused_without_its_password(url):
    with pytest.raises(StartError, match="--database") as error:
        open_database(Settings(database=url))
    assert "sesame" not in str(error.value)
