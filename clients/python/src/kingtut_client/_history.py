"""What the sync and asyncio games share: the states so far, and what the latest one shows."""

from collections.abc import Sequence
from typing import NamedTuple

from kingtut_client._requests import duration
from kingtut_client.generated import game_pb2 as pb
from kingtut_client.generated.solver_service_pb2 import ReviewGameRequest


class Turn(NamedTuple):
    game: pb.Game
    moves: Sequence[pb.Move]
    events: Sequence[pb.Event]


class History:
    def __init__(self, game: pb.Game, slots: Sequence[pb.Slot], events: Sequence[pb.Event]) -> None:
        self.slots = slots
        """The pyramid's layout."""
        self._turns: tuple[Turn, ...] = (Turn(game, (), events),)
        self._undone: list[Turn] = []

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
        return turn.events

    def _review_request(self, time_limit: float) -> ReviewGameRequest:
        start = self._turns[0].game.state
        return ReviewGameRequest(state=start, moves=self.moves, time_limit=duration(time_limit))
