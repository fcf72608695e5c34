import base64
import hmac

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from jwt.utils import base64url_encode

from tests.features.sites.kit import SECRET, jwt_settings, signed
from tests.support import webhook_receiver
from tests.support.clock import ManualClock
from wyrmhall.features.sites.jwts import JwtChecker
from wyrmhall.features.sites.key_files import jwt_keys
from wyrmhall.features.sites.receivers import HttpReceivers
from wyrmhall.settings import Settings, StartError
from wyrmhall_protocol.errors import Refusal

EDWARDS = ed25519.Ed25519PrivateKey.generate()


class Hall:
    clock = ManualClock()


def checker(folder, text):
    return JwtChecker(Settings(**jwt_settings(folder, text)), Hall.clock)


def public(key, encoding=Encoding.PEM, form=PublicFormat.SubjectPublicKeyInfo):
    data = key.public_key().public_bytes(encoding, form)
    return (base64.b64encode(data) if encoding is Encoding.DER else data).decode()


@pytest.mark.parametrize(
    ("algorithm", "make"),
    [
        ("RS256", lambda: rsa.generate_private_key(65537, 2048)),
        ("ES256", lambda: ec.generate_private_key(ec.SECP256R1())),
        ("ES512", lambda: ec.generate_private_key(ec.SECP521R1())),
        ("EdDSA", lambda: EDWARDS),
    ],
)
def test_a_public_key_fixes_its_algorithm_and_is_never_a_secret(algorithm, make, tmp_path):
    key = make()
    pem = public(key)
    for text in (pem, "\ufeff" + pem.replace("\n", "\r\n"), public(key, Encoding.DER)):
        check = checker(tmp_path, text).user_of
        assert check(signed(Hall, key=key, algorithm=algorithm)).sub == "u1"
        content = signed(Hall).rpartition(".")[0]
        mac = base64url_encode(hmac.digest(text.encode(), content.encode(), "sha256"))
        with pytest.raises(Refusal, match=f"by {algorithm}"):
            check(f"{content}.{mac.decode()}")


def test_an_old_key_and_a_new_one_work_side_by_side(tmp_path):
    check = checker(tmp_path, f"\ufeff{'n' * 32} \r\n\r\n{SECRET}").user_of
    assert check(signed(Hall)) == check(signed(Hall, key="n" * 32))
    check = checker(tmp_path, public(ec.generate_private_key(ec.SECP256R1())) + public(EDWARDS))
    assert check.user_of(signed(Hall, key=EDWARDS, algorithm="EdDSA")).sub == "u1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not 0"),
        ("too short", "at least 32 bytes"),
        (
            EDWARDS.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
            "private",
        ),
        (public(EDWARDS, Encoding.OpenSSH, PublicFormat.OpenSSH), "not a JWK, an SSH key"),
        ('{"kty": "OKP", "crv": "Ed25519", "x": "AAAAAAAAAAAAAAAAAAAAAA"}', "not a JWK"),
        ("https://site.example/.well-known/jwks.json", "or a URL"),
        (public(EDWARDS)[:60], "not 0"),
        (public(EDWARDS).replace("PUBLIC KEY", "CERTIFICATE"), "not a `PUBLIC KEY`"),
        (public(rsa.generate_private_key(65537, 1024)), "2048 bits"),
    ],
    ids=range(9),
)
def test_an_unfit_key_stops_the_start(text, words, tmp_path):
    with pytest.raises(StartError, match=words):
        checker(tmp_path, text)


def test_a_file_that_powershell_wrote_gives_the_same_key(tmp_path):
    (file := tmp_path / "key").write_text(f"\ufeff{SECRET}\r\n", encoding="utf-16-le")
    assert jwt_keys(str(file)) == [("HS256", SECRET.encode())]


def test_a_secret_given_in_place_of_its_file_is_not_repeated():
    with pytest.raises(StartError, match="must name a readable file") as error:
        JwtChecker(Settings(jwt_key_file=SECRET, jwt_issuer="i", jwt_audience="a"), Hall.clock)
    assert SECRET not in str(error.value)


def test_the_flags_go_together():
    with pytest.raises(StartError, match="--jwt-key-file needs --jwt-issuer and --jwt-audience"):
        Settings(jwt_key_file="key")
    with pytest.raises(StartError, match="--webhook-urls needs --webhook-secret-file"):
        Settings(webhook_urls="https://site.example")


@pytest.mark.parametrize(
    ("urls", "secret", "words"),
    [
        ("https://site.example", "hush" * 8, "whsec_"),
        ("https://site.example", "whsec_hush", "24 to 64"),
        ("site.example/hush", webhook_receiver.SECRET, "address 1"),
        ("https://a.example,https://me:hush@b.example", webhook_receiver.SECRET, "address 2"),
        ("https://site.example:99999/hush", webhook_receiver.SECRET, "address 1"),
        (",", webhook_receiver.SECRET, "not 0"),
    ],
)
def test_unfit_webhook_settings_stop_the_start(urls, secret, words, tmp_path):
    (file := tmp_path / "secret").write_text(secret)
    with pytest.raises(StartError, match=words) as error:
        HttpReceivers(Settings(webhook_urls=urls, webhook_secret_file=str(file)), Hall.clock)
    assert "hush" not in str(error.value)
