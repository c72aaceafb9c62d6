"""What the sync and asyncio games share: the states so far, and what the latest one shows."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from kingtut_client._older_servers import with_coordinates
from kingtut_client._requests import search_limit
from kingtut_client.generated import game_pb2 as pb
from kingtut_client.generated.game_service_pb2 import RulePhrase
from kingtut_client.generated.solver_service_pb2 import (
    Goal,
    RateDealRequest,
    ReviewGameRequest,
    SolveRequest,
)


class Turn(NamedTuple):
    game: pb.Game
    moves: Sequence[pb.Move]
    events: Sequence[pb.Event]


class History:
    def __init__(
        self,
        game: pb.Game,
        slots: Sequence[pb.Slot],
        events: Sequence[pb.Event],
        rule_sentences: Sequence[str],
        rule_phrases: Sequence[RulePhrase],
    ) -> None:
        self.slots = with_coordinates(slots)
        """The layout, any reserve and cells. Each is `x` half cards from the left, on line `y`."""
        self.rule_sentences = rule_sentences
        """The rules in force, in a few plain sentences. A 1.0 server gives none."""
        self.rule_phrases = rule_phrases
        """An id and arguments for each of `rule_sentences`. A server before 1.2 gives none."""
        self._turns: tuple[Turn, ...] = (Turn(game, (), events),)
        self._undone: list[Turn] = []
        self._local_expiry = 0.0
        self._set_clock(game)

    def __repr__(self) -> str:
        # The state is left out, for it authorises play.
        status = pb.Status.Name(self.status) if self.status in pb.Status.values() else self.status
        return f"<{type(self).__name__} {self.message.variant} {status} score={self.score}>"

    @property
    def message(self) -> pb.Game:
        """The server's whole `Game` message."""
        return self._turns[-1].game

    @property
    def state(self) -> pb.GameState:
        """What to store, and to give to `resume` later."""
        return self.message.state

    @property
    def table(self) -> pb.Table:
        return self.message.table

    @property
    def legal_moves(self) -> Sequence[pb.Move]:
        return self.message.legal_moves

    @property
    def status(self) -> pb.Status.ValueType:
        return self.message.status

    @property
    def is_won(self) -> bool:
        return self.status == pb.STATUS_WON

    @property
    def is_lost(self) -> bool:
        """Whether a challenge has failed or the time was up at the latest call."""
        return self.status == pb.STATUS_LOST

    @property
    def time_left(self) -> float | None:
        """A timed game's seconds left. They count down between calls, and stop at the win."""
        if not self.message.HasField("clock"):
            return None
        if self.is_won:
            return _remaining(self.message)
        return max(0.0, self._local_expiry - time.time())

    @property
    def score(self) -> int:
        return self.message.score

    @property
    def receipt(self) -> str:
        return self.message.receipt

    @property
    def events(self) -> Sequence[pb.Event]:
        """What led to this state: the latest `play`, or the deal."""
        return self._turns[-1].events

    @property
    def moves(self) -> list[pb.Move]:
        """The moves made through this object and not undone."""
        return [move for turn in self._turns for move in turn.moves]

    @property
    def can_undo(self) -> bool:
        return len(self._turns) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> bool:
        """Take back the latest `play`, without a call. Returns whether there was one."""
        if not self.can_undo:
            return False
        self._undone.append(self._turns[-1])
        self._turns = self._turns[:-1]
        return True

    def redo(self) -> bool:
        """Bring back what `undo` took, without a call. Returns whether there was anything."""
        if not self.can_redo:
            return False
        self._turns += (self._undone.pop(),)
        return True

    def _record(self, before: tuple[Turn, ...], turn: Turn) -> Sequence[pb.Event]:
        # Built on the turns that the call started from, in case of an undo while it was under way.
        if turn.moves:
            self._turns, self._undone = (*before, turn), []
        self._set_clock(turn.game)
        return turn.events

    def _record_refresh(self, before: tuple[Turn, ...], game: pb.Game) -> None:
        # After an undo while the call was under way, its answer is about another state.
        if self._turns is before:
            self._turns = (*before[:-1], before[-1]._replace(game=game))
        self._set_clock(game)

    def _set_clock(self, game: pb.Game) -> None:
        # This machine's clock may differ from the server's, so `expires_at` would not do.
        if game.HasField("clock") and game.status != pb.STATUS_WON:
            self._local_expiry = time.time() + _remaining(game)

    def _solve_request(
        self, goal: Goal.ValueType, time_limit: float, as_tenant: bool
    ) -> SolveRequest:
        limit = search_limit(time_limit)
        return SolveRequest(state=self.state, goal=goal, time_limit=limit, as_tenant=as_tenant)

    def _rate_deal_request(self, time_limit: float, as_tenant: bool) -> RateDealRequest:
        limit = search_limit(time_limit)
        return RateDealRequest(state=self.state, time_limit=limit, as_tenant=as_tenant)

    def _review_request(self, time_limit: float, as_tenant: bool) -> ReviewGameRequest:
        start, limit = self._turns[0].game.state, search_limit(time_limit)
        return ReviewGameRequest(
            state=start, moves=self.moves, time_limit=limit, as_tenant=as_tenant
        )


def _remaining(game: pb.Game) -> float:
    return game.clock.remaining.ToTimedelta().total_seconds()
