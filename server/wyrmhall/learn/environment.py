"""A game as a PettingZoo environment in which agents take turns."""

import json
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, get_args

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from wyrmhall.engine import Encoding, Game, Playout, Result, SetupError
from wyrmhall.engine.arena import find_bot
from wyrmhall.engine.dealer import Bot, Dealer
from wyrmhall.learn.codec import Arrays, Codec, Decision, seat_view

RenderMode = Literal["ansi", "human"]

_NOT_RUNNING = "no game is running: call reset()"


def env(
    game: str | Game[Any],
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    bots: Mapping[int, str | Bot] | None = None,
    encoding: type[Encoding] | None = None,
    render_mode: RenderMode | None = None,
) -> "GameEnv":
    """An environment for a game. The seats in `bots` play by themselves, and are not agents.

    By default it has two seats, or the game's fewest if two cannot play it.
    """
    return GameEnv(Codec(game, seats, options, encoding), bots or {}, render_mode)


def final_rewards(teams: Sequence[Sequence[int]], result: Result) -> dict[int, float]:
    """Each seat's reward: 1 for a sole win and 0 for a draw. The sides' rewards add up to 0."""
    won = [any(seat in result.winners for seat in team) for team in teams]
    sides, winners = len(teams), sum(won)

    def reward(wins: bool) -> float:
        if sides == 1:
            return 1.0 if wins else -1.0
        return (wins * sides / winners - 1) / (sides - 1) if winners else 0.0

    return {seat: reward(wins) for team, wins in zip(teams, won, strict=True) for seat in team}


def _observation_space(codec: Codec) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (codec.size,), np.float32),
        action_mask=spaces.Box(0, 1, (len(codec.actions),), np.int8),
    )


class GameEnv(AECEnv[str, Arrays, SupportsIndex | None]):
    """The agent `seat_0` plays seat 0, and so on. Seats that decide at once are asked in turn."""

    def __init__(
        self,
        codec: Codec,
        bots: Mapping[int, str | Bot],
        render_mode: RenderMode | None = None,
    ) -> None:
        if render_mode not in (None, *get_args(RenderMode)):
            raise SetupError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        if not isinstance(bots, Mapping):
            raise SetupError(f"bots go by seat, as in {{1: 'easy'}}, not {bots!r}")
        if not set(bots) < set(range(codec.seats)):
            raise SetupError(
                f"bots may take some of the seats 0 to {codec.seats - 1} but not all, "
                f"and were given {list(bots)}"
            )
        self.codec, self.render_mode = codec, render_mode
        self.metadata = {
            "name": codec.game.id,
            "render_modes": list(get_args(RenderMode)),
            "is_parallelizable": False,
        }
        self._bots = {seat: find_bot(bot) for seat, bot in bots.items()}
        self._seats = {f"seat_{seat}": seat for seat in range(codec.seats) if seat not in bots}
        self.possible_agents = list(self._seats)
        self.agents = []
        self.action_spaces = {agent: spaces.Discrete(len(codec.actions)) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space(codec) for agent in self._seats}
        self._seed: int = secrets.randbits(64)
        self._resets_since_seed = 0
        self._dealer: Dealer | None = None
        self._decision: Decision | None = None

    @property
    def playout(self) -> Playout:
        """The true game, hidden cards and all. Read it, but move only with `step`."""
        return self._running().play

    @property
    def decision(self) -> Decision:
        """The selected agent's choice in progress."""
        if self._decision is None:
            raise RuntimeError(_NOT_RUNNING)
        return self._decision

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `Playout` does for that seed. Without one, deal the last seed's next game.

        `options` is PettingZoo's, and is not used. A game's options are given to `env`.
        """
        if seed is None:
            self._resets_since_seed += 1
        else:
            self._seed, self._resets_since_seed = seed, 0
        deal = f"{self._seed} {self._resets_since_seed}" if seed is None else str(seed)
        play = Playout(self.codec.game, self.codec.seats, self.codec.options, seed=deal)
        self._dealer = Dealer(play, self._bots, deal)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos = {agent: {} for agent in self.agents}
        self._go_on()

    def last(self, observe: bool = True) -> tuple[Arrays | None, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            raise RuntimeError(_NOT_RUNNING)
        return super().last(observe)

    def observe(self, agent: str) -> Arrays:
        if self._decision and agent == self.agent_selection:
            return self._decision.observe()
        waiting = seat_view(self.playout, self._seats[agent])._replace(moves=())
        return Decision(self.codec, waiting).observe()

    def step(self, action: SupportsIndex | None) -> None:
        if self.agents and self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif (move := self.decision.take(action)) is not None:
            self._running().move(self.decision.view.seat, move)
            self._go_on()

    def render(self) -> str | None:
        """The public board as JSON: returned in the mode `ansi`, and printed in `human`."""
        if self.render_mode is None:
            return None
        text = json.dumps(self.playout.board)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _running(self) -> Dealer:
        if self._dealer is None:
            raise RuntimeError(_NOT_RUNNING)
        return self._dealer

    def _go_on(self) -> None:
        """Let the bots play until an agent must decide, or the game ends."""
        self._decision = None
        play = self.playout
        if (result := self._running().play_bots()) is None:
            seat = play.to_move[0]
            self.agent_selection = f"seat_{seat}"
            self._decision = Decision(self.codec, seat_view(play, seat))
        else:
            self._finish(play, result)
        if self.render_mode == "human":
            self.render()

    def _finish(self, play: Playout, result: Result) -> None:
        rewards = final_rewards(play.game.teams(play.seats, play.options), result)
        ranks = play.game.ranks(play.state, result)
        for agent, seat in self._seats.items():
            self.rewards[agent] = self._cumulative_rewards[agent] = rewards[seat]
            self.terminations[agent] = True
            self.infos[agent] = {
                "reason": result.reason,
                "rank": ranks[seat],
                "score": play.scores[seat],
            }
        self.agent_selection = self.agents[0]
