"""PettingZoo environments for the games, and bots made from policies. See docs/learning.md."""

try:
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "wyrmhall.learn needs PettingZoo and NumPy, which come with the extra wyrmhall[learn]. "
        "In Wyrmhall's folder, run: pip install '.[learn]'",
        name=error.name,
    ) from error

from wyrmhall.learn.codec import Codec, Decision, EncodingError, IllegalAction
from wyrmhall.learn.environment import GameEnv, env
from wyrmhall.learn.policies import Policy, as_bot

__all__ = [
    "Codec",
    "Decision",
    "EncodingError",
    "GameEnv",
    "IllegalAction",
    "Policy",
    "as_bot",
    "env",
]
