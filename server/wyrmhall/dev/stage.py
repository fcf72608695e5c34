"""Plays a script under the rules as they now are, and describes where it leads."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from wyrmhall.dev.faults import fault_of
from wyrmhall.dev.messages import (
    MOST_MOVES,
    AskBot,
    Fault,
    Job,
    Outcome,
    Played,
    Report,
    Scene,
    Setup,
)
from wyrmhall.dev.states import outline
from wyrmhall.engine import Event, Game, IllegalMove, Playout, SetupError
from wyrmhall.engine.checks.case import Breach
from wyrmhall.engine.checks.course import check_census, decision
from wyrmhall.engine.checks.position import check_events, check_views
from wyrmhall.engine.checks.secrecy import check_redeal
from wyrmhall.engine.checks.values import check_sent
from wyrmhall.engine.contract import setups_of

LOG_LENGTH = 200
HURRY_SECONDS = 0.4


def _sent(value: object) -> Any:
    """As a client would get it. What cannot be sent is reported as a breach, and shown anyhow."""
    return msgspec.to_builtins(value, str_keys=True, enc_hook=repr)


class Stage:
    """One job's work. It catches `BaseException`, since rules may call `exit` or be interrupted."""

    def __init__(self, game: Game[Any], root: Path, job: Job) -> None:
        self._game = game
        self._root = root
        self._script = job.script
        self._bot = job.bot
        self._fault: Fault | None = None

    def report(self) -> Report:
        doing = "The deal failed"
        try:
            self._deal()
            step = self._replay()
            if self._bot:
                self._let_bot_move(self._bot, step)
                self._deal()
                step = self._replay()
            doing = "The position cannot be shown"
            scene = self._scene(step)
        except SetupError as error:
            fault = Fault(f"The rules refuse these seats or options: {error}")
            return Report(self._script, fault=fault, setup_refused=True)
        except BaseException as error:
            return Report(self._script, fault=fault_of(error, doing, self._root))
        return Report(self._script, scene, self._fault)

    def _deal(self) -> None:
        usual = setups_of(self._game)[0]
        setup = self._script.setup or Setup(usual.seats, dict(usual.options))
        self._script = replace(self._script, setup=setup)
        self._play = Playout(self._game, setup.seats, setup.options, seed=self._script.seed)
        self._dealt = self._play.copy()
        self._log: list[tuple[int, Event]] = []
        self._before = None

    def _replay(self, steps: int | None = None) -> int:
        """Play as many of the moves as still play, and return how many that is."""
        moves = self._script.moves[: self._script.step if steps is None else steps]
        for number, played in enumerate(moves, 1):
            if number == len(moves):
                self._before = outline(self._play.state)
            try:
                events = self._play.play(played.seat, played.move)
                self._log += [(number, event) for event in events]
            except BaseException as error:
                self._fault = self._fault_in_move(error, number, played)
                # The move may have changed half of the state.
                self._deal()
                return self._replay(number - 1)
        return len(moves)

    def _fault_in_move(self, error: BaseException, number: int, played: Played) -> Fault:
        if not isinstance(error, IllegalMove):
            return fault_of(error, f"Move {number} failed", self._root)
        return Fault(
            f"Move {number} is no longer legal for seat {played.seat}: {played.move}. "
            "This is the position before it. The later moves are kept until you play another."
        )

    def _let_bot_move(self, bot: AskBot, step: int) -> None:
        """Add its moves to the script. One that raises is added too, to be tried at each save."""
        play, moves = self._play, self._script.moves[:step]
        until = time.monotonic() + (HURRY_SECONDS if bot.hurry else 0)
        self._fault = None
        try:
            while seats := [seat for seat in play.to_move if seat in bot.seats]:
                seed = f"{self._script.seed} {len(moves)}"
                move = play.suggest(seats[0], bot.level, seed=seed)
                moves.append(Played(seats[0], dict(move)))
                play.play(seats[0], move)
                if time.monotonic() >= until or len(moves) >= MOST_MOVES:
                    break
        except BaseException as error:
            self._fault = fault_of(error, f"The {bot.level} bot failed", self._root)
        if len(moves) > step:
            self._script = replace(self._script, moves=moves, step=len(moves))

    def _scene(self, step: int) -> Scene:
        play, seats = self._play, range(self._play.seats)
        outcome = None
        if result := play.result:
            ranks = self._game.ranks(play.state, result)
            outcome = Outcome(list(result.winners), result.reason, ranks)
        return Scene(
            step=step,
            options=play.options,
            teams=[list(team) for team in self._game.teams(play.seats, play.options)],
            to_move=list(play.to_move),
            board=_sent(play.board),
            privates=[_sent(play.private(seat)) for seat in seats],
            moves=[_sent(play.moves(seat)) for seat in seats],
            scores=list(play.scores),
            outcome=outcome,
            log=[(number, _sent(event)) for number, event in self._log[-LOG_LENGTH:]],
            state=outline(play.state),
            state_before=self._before,
            breach=self._breach([event for number, event in self._log if number == step]),
        )

    def _breach(self, events: Sequence[Event]) -> Fault | None:
        """Run those of the contract's checks that need only this position."""
        play = self._play
        try:
            for seat in decision(play):
                for move in play.moves(seat):
                    check_sent("a move", move, self._game.shapes.moves, tuples=False)
            check_views(play)
            check_events(play, events)
            check_census(play, self._game.census(self._dealt.state), "a move")
            for viewer in (None, *range(play.seats)):
                check_redeal(play, viewer, seed=0)
        except Breach as breach:
            return Fault(f"This position breaks the contract: {breach}")
        except BaseException as error:
            return fault_of(error, "The contract cannot be checked", self._root)
        return None
