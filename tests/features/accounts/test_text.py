"""Lines of text and names: what passes, and what counts as one name."""

# ruff: noqa: RUF001

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wyrmhall.text import clean_line
from wyrmhall.users.lookalikes import alike, skeletons
from wyrmhall.users.names import clean_name, spelling
from wyrmhall_protocol.errors import Refusal


def tags(text):
    return "".join(chr(0xE0000 + ord(letter)) for letter in text) + "\U000e007f"


WRITING = {
    "Vietnamese": "Nguyễn Thị Hồng",
    "Thai": "น้ำผึ้ง\u200bที่นี่",
    "Persian": "علی\u200cرضا می\u200cخواهم",
    "Hindi": "क्\u200dष श्रीमती हँसी",
    "Malayalam": "അവന്\u200d",
    "Sinhala": "ශ්\u200dරී ලංකා",
    "Tibetan": "བསྒྲུབས་ཧྐྵྨླྺྼྻྂ",
    "Burmese": "ကျော်မြို့",
    "Hebrew": "שָׁלוֹם בְּרֵאשִׁ֖ית",
    "Arabic": "مُحَمَّد",
    "Chinese": "阿尔·帕西诺",
    "Japanese": "葛\U000e0100城 ゆき",
    "Korean": "김민준",
    "family": "👨\u200d👩\u200d👧\u200d👦",
    "joined emoji": "👩🏽\u200d🚀 🏳\ufe0f\u200d🌈 ❤\ufe0f\u200d🔥",
    "new emoji": "\U0001fa77 🐦\u200d🔥",
    "flags": "🇻🇳 🏴" + tags("gbwls"),
    "keycaps": "1\ufe0f\u20e3 #\ufe0f\u20e3",
    "punctuation": "D\u2019Arvel (she/they) ?#%",
}


@pytest.mark.parametrize("text", WRITING.values(), ids=WRITING)
def test_real_writing_arrives_unchanged_as_a_line_and_as_a_name(text):
    assert clean_line(text, "text") == clean_name(text) == text


@pytest.mark.parametrize("text", ["Vie\u0323\u0302t", "שלום!\u200f", "( \u0361° \u035cʖ \u0361°)"])
def test_a_line_is_not_normalised(text):
    assert clean_line(text, "text") == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + "\u0301" * 400, "too many marks"),
        ("a" + "\u0301\u200d\u0302\u034f" * 100, "too many marks"),
        ("a\u0300\u0301\u0302\u0303\u0304", "too many marks"),
        ("ก" + "\u0e49" * 5, "too many marks"),
        ("a\u202eb", "control character U.202E"),
        ("a\nb", "control character U.000A"),
        *((blank, "blank") for blank in ("\u200b \u2060", "\u3164", "\u2800", "\u0301", tags("a"))),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    for clean in (lambda: clean_line(text, "text"), lambda: clean_name(text)):
        with pytest.raises(Refusal, match=cause):
            clean()


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("hi" + tags("a secret"), "hi"),
        ("🏴" + tags("secret"), "🏴"),
        ("\u2068h\u200b\u200d\xadi\u2069\u200e\n", "hi"),
        ("🐉\ufe0f\ufe01\ufe0f\U000e0105", "🐉\ufe0f"),
        ("ی\u200c\u200d\u200cخ", "ی\u200cخ"),
    ],
)
def test_hidden_characters_are_dropped(text, seen):
    assert clean_line(text, "text") == seen


def test_a_pasted_name_is_tidied_before_it_is_measured():
    assert clean_name("\u202a Zoe\u0308\xa0 Ash\u202c ") == "Zoë Ash"
    assert clean_name("e\u0323\u0302" * 32) == "ệ" * 32
    with pytest.raises(Refusal, match="at most 32"):
        clean_name("x" * 33)
    with pytest.raises(Refusal, match=r"cannot hold the character U\+E000"):
        clean_name("Zoë\ue000")


MALDOREN = ["Maldoren", "MALDOREN", "MaIdoren", "Ma1d0ren", "Mal\u0501oren", "Mald\u0585ren"]
MALDOREN += ["rnaldoren", "Mal doren", "\uff2daldoren", "\u041cALD\u039fREN", "Mal\u200ddoren"]


@pytest.mark.parametrize(
    "names",
    [
        MALDOREN,
        ["Mila", "MILA", "mila"],
        ["D'Arvel", "D\u2019Arvel", "d\u02bcarvel", "D\xb4Arvel", "D`Arvel"],
        ["Anne-Marie", "Anne\u2013Marie", "Anne\u2014Marie"],
        ["Дима", "ДИМА"],
        ["Straße", "STRASSE"],
        ["カー", "力一"],
        ["علي", "عل\u064a\u200c"],
    ],
    ids=lambda names: names[0],
)
def test_names_that_a_reader_cannot_tell_apart_are_alike(names):
    assert [(one, other) for one in names for other in names if not alike(one, other)] == []


@pytest.mark.parametrize(
    "pair", ["Lia Ila", "Mail Mall", "Eli Ell", "Zoë Zoe", "Hồng Hông", "Wren Wren2", "Hana Nana"]
)
def test_names_that_a_reader_tells_apart_stay_apart(pair):
    assert not alike(*pair.split())


@pytest.mark.parametrize(
    "name",
    [
        *("Admin", "ADMIN", "ADMlN", "\u0410dmin", "Adrnin", "a d m i n", "[Admin]", "Admin 1"),
        *("moderator", "M0derator", "Wyrmhall", "The Wyrmhall Team", "Hard bot", "Deleted user"),
        *("Guest 0a1f", "guest OAlF", "0123456789abcdef", "O123456789ABCDEF", "01234567 89abcdef"),
    ],
)
def test_a_name_that_would_pass_for_the_hall_or_an_id_is_reserved(name):
    with pytest.raises(Refusal, match="reserved"):
        clean_name(name)


def test_innocent_names_are_not_reserved():
    names = ["Badminton", "Bot", "Bot 1", "Ada bot", "Guest", "Guest 7", "Guest star", "Host"]
    names += ["Stafford", "Smooth Operator", "Team", "Hall", "deadbeef", "Player 0123456789"]
    assert [clean_name(name) for name in names] == names


@given(st.text(max_size=32))
def test_any_text_has_keys_and_a_clean_name_stays_as_it_is(text):
    assert skeletons(text) == skeletons(f" {text}\u200e")
    assert spelling(text) == spelling(f"{text} ")
    try:
        name = clean_name(text)
    except Refusal:
        return
    assert clean_name(name) == name
