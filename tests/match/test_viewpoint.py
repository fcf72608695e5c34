import pytest

from wyrmhall.match.viewpoint import grant
from wyrmhall_protocol.errors import Refusal


@pytest.mark.parametrize(
    ("asking", "hands", "live"),
    [
        ({}, [], False),
        ({"own_seat": 0}, [0], True),
        ({"wanted": "spectator", "revealed": True}, [], False),
        ({"wanted": "2", "revealed": True}, [2], True),
        ({"wanted": "open", "revealed": True}, [0, 1, 2], False),
    ],
)
def test_a_viewpoint_has_its_hands(asking, hands, live):
    viewpoint = grant(3, **asking)
    assert (viewpoint.hands(3), viewpoint.live) == (hands, live)


@pytest.mark.parametrize("own_seat", [None, 1])
@pytest.mark.parametrize("wanted", ["0", "1", "open", "spectator"])
def test_a_choice_of_viewpoint_is_refused_until_the_match_is_revealed(own_seat, wanted):
    with pytest.raises(Refusal, match="forbidden"):
        grant(3, own_seat=own_seat, wanted=wanted)


@pytest.mark.parametrize("wanted", ["3", "-1", "01", "", "all"])
def test_an_unknown_view_is_refused_with_the_known_ones(wanted):
    with pytest.raises(Refusal, match="spectator, open or one of 0, 1, 2"):
        grant(3, wanted=wanted, revealed=True)
