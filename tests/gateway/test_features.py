"""A node refuses to start unless its features' declarations fit the protocol."""

import pytest

from wyrmhall.gateway.feature import Feature, combine
from wyrmhall.settings import StartError
from wyrmhall_protocol.messages import Request
from wyrmhall_protocol.topics import REQUESTS, ROUTES
from wyrmhall_protocol.topics.matchmaking import Queue
from wyrmhall_protocol.topics.ratings import GET_LEADERBOARD


class Undeclared(Request):
    pass


def everything(but=None):
    return Feature(
        requests={kind: print for kind in REQUESTS.values() if kind is not but},
        routes={route: print for route in ROUTES if route is not but},
    )


@pytest.mark.parametrize(
    ("features", "complaint"),
    [
        ([everything(but=Queue)], "no handler: Queue"),
        ([everything(but=GET_LEADERBOARD)], "no handler: /api/leaderboards/"),
        ([everything(), Feature(requests={Queue: print})], "two handlers: Queue"),
        ([everything(), Feature(requests={Undeclared: print})], "in the protocol: Undeclared"),
    ],
)
def test_a_mistake_is_named(features, complaint):
    with pytest.raises(StartError, match=complaint):
        combine(features)
