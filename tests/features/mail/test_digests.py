"""The digest of the inbox."""

import re

import pytest

from tests.features.mail.conftest import HALL_URL
from tests.support.smtp import link_in
from wyrmhall.clock import HOUR_MS, MINUTE_MS
from wyrmhall.features.mail.digests import UNREAD_MS
from wyrmhall.features.mail.letters import MAX_LISTED, Letters
from wyrmhall.features.mail.outbox import PAUSES_MS
from wyrmhall_protocol.fields import DAY_MS


def listed(letter):
    return re.findall(r"^Item (\w+)", letter.get_content(), re.M)


async def test_it_lists_what_is_unread_and_still_stands_with_turns_first(post, hall):
    ada = await post.confirmed()
    user, now = ada.user["id"], hall.clock.now()
    await post.add_item(ada, "friend", kind="friend_request", table=None)
    await post.add_item(ada, "turn", expires_at=now + DAY_MS)
    await post.add_item(ada, "lapsed", expires_at=now + MINUTE_MS)
    await post.add_item(ada, "read", read=True)
    await post.add_item(ada, "gone")
    await post.in_inbox(lambda inbox, connection: inbox.remove(connection, user, "gone"))
    assert await post.deliver(UNREAD_MS - MINUTE_MS) == []
    (letter,) = await post.deliver(MINUTE_MS)
    assert listed(letter) == ["turn", "friend"]
    assert letter["Subject"] == "Wyrmhall: it is your turn in 1 game"
    assert f"Item turn. (23 hours left)\r\n{HALL_URL}/t/turn" in letter.get_content()


async def test_there_is_at_most_one_a_day_and_none_without_news(post, hall):
    ada = await post.confirmed()
    await hall.start()
    await post.add_item(ada, "first")
    assert len(await post.deliver(UNREAD_MS)) == 1
    await post.add_item(ada, "second")
    assert await post.deliver(DAY_MS - MINUTE_MS) == []
    (letter,) = await post.deliver(MINUTE_MS)
    assert sorted(listed(letter)) == ["first", "second"]
    assert await post.deliver(2 * DAY_MS) == []


@pytest.mark.parametrize("cause", ["read", "off", "ban"])
async def test_none_is_sent_that_is_no_longer_wanted(post, cause):
    ada = await post.confirmed()
    await post.add_item(ada, "turn")
    if cause == "read":
        await post.in_inbox(lambda inbox, c: inbox.mark_read(c, ada.user["id"], ["turn"]))
    elif cause == "off":
        await ada.ask("set_digest", on=False)
    else:
        await post.ban(ada)
    assert await post.deliver(HOUR_MS) == []
    if cause == "off":
        await ada.ask("set_digest", on=True)
        assert len(await post.deliver()) == 1


async def test_one_post_unsubscribes_in_a_closed_hall_and_a_fetch_does_not(post, hall):
    post.configure(pass_code="open sesame", closed_api=True)
    ada = await post.confirmed(pass_code="open sesame")
    await post.add_item(ada, "turn")
    (letter,) = await post.deliver(UNREAD_MS)
    link = link_in(letter, "unsubscribe")
    assert f"\r\nList-Unsubscribe: <{link}>\r\n".encode() in letter.raw
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert (await hall.get(link)).status_code == 200
    assert (await hall.request("POST", link[:-1])).status_code == 400
    assert (await ada.ask("get_email"))["digest"]
    for _ in range(2):
        answer = await hall.request("POST", link, data={"List-Unsubscribe": "One-Click"})
        assert answer.status_code == 200
    assert not (await ada.ask("get_email"))["digest"]


async def test_a_node_that_dies_as_the_server_takes_a_digest_does_not_double_it(post, hall):
    ada = await post.confirmed()
    await post.add_item(ada, "turn")
    post.smtp.letters.clear()
    post.smtp.answering.clear()
    await hall.advance(UNREAD_MS)
    await hall.tick(2)
    await post.until(lambda: post.smtp.letters)
    await hall.kill(hall.nodes[0])
    post.smtp.answering.set()
    await hall.start()
    assert await post.deliver(HOUR_MS) + await post.deliver(DAY_MS) == []


async def test_a_digest_that_the_server_puts_off_is_sent_later(post):
    ada = await post.confirmed()
    await post.add_item(ada, "turn")
    post.smtp.data_answer = "451 Try again"
    assert await post.deliver(UNREAD_MS) == []
    post.smtp.data_answer = "250 OK"
    assert len(await post.deliver(MINUTE_MS)) == 1


async def test_an_item_that_came_while_a_digest_was_put_off_gets_its_own(post):
    ada = await post.confirmed()
    await post.add_item(ada, "old")
    post.smtp.rcpt_answer = "451 Try again"
    await post.deliver(UNREAD_MS)
    await post.add_item(ada, "new")
    await post.in_inbox(lambda inbox, c: inbox.remove(c, ada.user["id"], "old"))
    post.smtp.rcpt_answer = "250 OK"
    assert await post.deliver(MINUTE_MS) == []
    (letter,) = await post.deliver(UNREAD_MS)
    assert listed(letter) == ["new"]


async def test_a_digest_that_was_given_up_in_a_long_outage_is_sent_the_next_day(post):
    ada = await post.confirmed()
    await post.add_item(ada, "turn")
    post.smtp.rcpt_answer = "451 Try again"
    for pause_ms in (UNREAD_MS, *PAUSES_MS):
        await post.deliver(pause_ms)
    post.smtp.rcpt_answer = "250 OK"
    assert len(await post.deliver(DAY_MS)) == 1


def written(name, count=1):
    item = {"kind": "friend_request", "text": f"{name} asks.", "user": {"name": name}}
    return Letters(lambda: HALL_URL).digest("ada@example.org", name, "t", [item] * count, 0)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Bo\r\nBcc: x\u2028y", "Bo Bcc: x y"),
        ("\u202eoB", "oB"),
        ("\u05d3\u05df 1", "\u2068\u05d3\u05df 1\u2069"),
        ("http://www.example.net/a", "http: //www. example. net/a"),
        ("bo@example\u3002net", "bo@ example\u3002 net"),
    ],
)
def test_a_name_stays_one_run_of_text(name, shown):
    letter = written(name)
    assert f'for "{shown}" in' in letter.text
    assert f"\n{shown} asks.\n" in letter.text


async def test_a_name_is_neither_markup_nor_in_a_header(post):
    name = "<b>Zoë</b> =?utf-8?q?x?="
    await post.add_item(await post.confirmed(name), "turn")
    await post.deliver(UNREAD_MS)
    for letter in post.smtp.letters:
        assert (letter.get_content_type(), name in letter.get_content()) == ("text/plain", True)
        assert b"Zo" not in letter.raw.partition(b"\r\n\r\n")[0]


def test_a_long_inbox_is_cut_short():
    text = written("Bo", MAX_LISTED + 3).text
    assert (text.count("Bo asks."), "And 3 more" in text) == (MAX_LISTED, True)
