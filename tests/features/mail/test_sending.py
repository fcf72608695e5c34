"""The operator's settings, TLS, and an SMTP server that fails."""

import pytest

from tests.support.accounts import PASSWORD
from tests.support.servers import free_port, wyrmhall
from tests.support.smtp import MailServer, certify
from tests.support.wire import mover, start_table
from wyrmhall.clock import MINUTE_MS
from wyrmhall.features.mail.outbox import PAUSES_MS
from wyrmhall.features.mail.smtp_settings import SmtpServer, parse_sender, parse_smtp
from wyrmhall.settings import StartError

ADA, HOST = "ada@example.org", "mail.example.org"
LOGIN, USERINFO = ("hall@example.org", "s3cret:/@ é"), "hall%40example.org:s3cret%3A%2F%40%20%C3%A9"


async def ask_for_a_letter(post):
    ada = await post.registered()
    await ada.ask("set_email", address=ADA, password=PASSWORD)
    return ada


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (HOST, SmtpServer(HOST, 25, False)),
        (f" {HOST}:465 ", SmtpServer(HOST, 465, True)),
        ("[::1]:2525", SmtpServer("::1", 2525, False)),
        (f"smtp://{USERINFO}@{HOST}/", SmtpServer(HOST, 587, False, *LOGIN)),
        (f"SMTPS://{':'.join(LOGIN)}@{HOST}", SmtpServer(HOST, 465, True, *LOGIN)),
    ],
)
def test_the_server_is_read_as_operators_type_it(typed, server):
    assert parse_smtp(typed) == server
    assert "s3cret" not in f"{server} {server!r}"


@pytest.mark.parametrize(
    "typed",
    [
        *(f"http://a:s3cret@{HOST}", "smtp://a:s3cret", "smtp://a:s3cret@", f"s3cret@{HOST}"),
        *(f"{HOST}:0", f"{HOST}:65536", f"smtp://{HOST}/s3cret", f"{HOST}?password=s3cret", " "),
    ],
)
def test_a_bad_server_is_refused_without_being_quoted(typed):
    with pytest.raises(StartError, match=r"^--smtp (?!.*s3cret)"):
        parse_smtp(typed)


def test_the_sender_has_a_default_and_may_have_a_name():
    assert str(parse_sender("", "example.org")) == "Wyrmhall <wyrmhall@example.org>"
    assert str(parse_sender("", "127.0.0.1")) == "Wyrmhall <wyrmhall@localhost>"
    assert str(parse_sender(f'"Inn, The" <{ADA}>', "")) == f'"Inn, The" <{ADA}>'
    with pytest.raises(StartError, match="--mail-from"):
        parse_sender("The Inn", "")


@pytest.mark.slow
def test_a_bad_value_stops_the_start_with_one_line(tmp_path):
    done = wyrmhall("serve", "--port", "0", "--data", str(tmp_path), "--smtp", "smtp://a:s3cret")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == "wyrmhall: --smtp has a port that is not a number from 1 to 65535\n"


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
async def test_it_logs_in_over_tls_to_a_server_that_it_trusts(
    post, tmp_path, monkeypatch, scheme, option, trusted
):
    context, cert = certify(tmp_path)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
    with MailServer(LOGIN, **{option: context}) as post.smtp:
        post.configure(smtp=f"{scheme}://{USERINFO}@{post.smtp.place}")
        await ask_for_a_letter(post)
        assert [letter.encrypted for letter in await post.deliver()] == [True] * trusted
        assert post.smtp.logins == [LOGIN] * trusted


async def test_a_relay_on_this_machine_may_have_a_self_signed_certificate(post, tmp_path):
    with MailServer(tls_context=certify(tmp_path)[0]) as post.smtp:
        post.configure(smtp=post.smtp.place)
        await ask_for_a_letter(post)
        assert [letter.encrypted for letter in await post.deliver()] == [True]


async def test_a_password_never_goes_unencrypted_to_another_machine(post, monkeypatch, caplog):
    monkeypatch.setattr("wyrmhall.features.mail.smtp.is_loopback", lambda _: False)
    with MailServer(LOGIN) as post.smtp:
        post.configure(smtp=f"smtp://{USERINFO}@{post.smtp.place}")
        await ask_for_a_letter(post)
        assert (await post.deliver(), post.smtp.logins) == ([], [])
    assert "STARTTLS" in caplog.text


@pytest.mark.parametrize(("code", "attempts"), [(450, len(PAUSES_MS)), (550, 1)])
async def test_attempts_are_limited_and_the_log_has_no_address(post, caplog, code, attempts):
    post.smtp.rcpt_answer = f"{code} No mail for {ADA}"
    await ask_for_a_letter(post)
    for pause in (0, *PAUSES_MS, PAUSES_MS[-1]):
        await post.deliver(pause)
    assert len(post.smtp.recipients) == attempts
    (*_, last) = lines = [it.getMessage() for it in caplog.records if "wyrmhall.f" in it.name]
    assert last.startswith("gave up")
    assert f"the recipient with code {code}" in last
    assert ADA not in str(lines)


async def test_a_letter_outlives_an_outage_and_its_node(post, hall):
    post.configure(smtp=f"127.0.0.1:{free_port()}")
    await ask_for_a_letter(post)
    await post.deliver()
    await hall.kill(hall.nodes[0])
    post.configure(smtp=post.smtp.place)
    wire = await hall.dial(hello=False)
    await wire.ask("confirm_email", token=await post.token(MINUTE_MS))


async def test_a_server_that_hangs_delays_no_move_and_draws_in_no_second_node(post, hall):
    post.smtp.answering.clear()
    players = [await ask_for_a_letter(post), await hall.dial(await hall.start())]
    await hall.tick()
    await post.until(lambda: post.smtp.letters)
    table = await start_table(players)
    await (await mover(players, table)).move(table)
    await hall.advance(MINUTE_MS // 2)
    post.smtp.answering.set()
    await post.deliver()
    await post.deliver(MINUTE_MS)
    assert len(post.smtp.recipients) == 1


async def test_an_attempt_that_gets_no_answer_ends(post, monkeypatch, caplog):
    monkeypatch.setattr("wyrmhall.features.mail.smtp.TIMEOUT_SECONDS", 0.05)
    post.smtp.answering.clear()
    await ask_for_a_letter(post)
    await post.deliver()
    assert "will be tried again: it did not answer in time" in caplog.text
