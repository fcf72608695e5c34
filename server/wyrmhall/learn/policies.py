"""Makes a bot function of a policy."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, SupportsIndex

from wyrmhall.engine import Move, SeatView
from wyrmhall.learn.codec import Arrays, Codec, Decision, EncodingError

Policy = Callable[[Arrays], SupportsIndex]
"""Takes an observation as the environment gives it, and returns an action."""


def as_bot(policy: Policy, codec: Codec) -> Callable[[Any], Move]:
    """A function of a turn, for the arena, `wyrmhall bot`, the SDK or an environment's `bots`.

    `codec` is that of the environment in which the policy learnt. The bot also plays under other
    options, if they leave the actions and the observation's parts as they are.
    """

    @lru_cache(maxsize=32)
    def codec_at(game: str, seats: int, options: str) -> Codec:
        if (game, seats) == (codec.game.id, codec.seats):
            there = Codec(codec.game, seats, json.loads(options), type(codec.encoding))
            if (there.actions, there.parts) == (codec.actions, codec.parts):
                return there
        raise EncodingError(
            f"the policy is for {codec.game.id} with {codec.seats} seats and options "
            f"{json.dumps(codec.options)}, and does not fit {game} with {seats} and {options}"
        )

    def bot(turn: Any) -> Move:
        public = turn.public
        there = codec_at(public["game"], public["size"], json.dumps(public["options"]))
        decision = Decision(there, SeatView(turn.seat, public["board"], turn.private, turn.moves))
        while (move := decision.take(policy(decision.observe()))) is None:
            pass
        return move

    return bot
