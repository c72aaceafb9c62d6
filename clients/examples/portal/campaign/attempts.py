"""An attempt at a level: its moves, its stars, and the help that the player buys.

The portal keeps the token, since whoever holds that can ask the game server for free hints.
"""

import json
from dataclasses import dataclass

from portal import kept
from portal.campaign.records import Level, Records
from portal.game_server import GameServer, Json
from portal.refusal import Refusal, moved_on
from portal.store import Game, Store

MODE = "campaign"
EXTRA_MOVES = 5
COINS = {"welcome": 40, "star": 5, "hint": 5, "extension": 20}


def stars_for(won: Json, par: int | None) -> int:
    """One for any win, two if the game was not extended, and three if it is within par too."""
    if won.get("extended"):
        return 1
    return 3 if par is None or won["moveCount"] <= par else 2


@dataclass
class Attempts:
    server: GameServer
    store: Store
    records: Records

    def coins_of(self, player: str) -> int:
        return COINS["welcome"] + self.records.balance(player)

    def current(self, player: str, level: Level) -> Game:
        """The player's attempt, dealt from the level's seed if there is none."""
        if game := self.store.game_of(MODE, level.deal, player):
            return game
        request = json.loads(level.deal) | {"playerId": player, "assistance": "ASSISTANCE_HINTS"}
        dealt = self.server.deal(request)
        return self.store.add(Game(dealt["id"], MODE, level.deal, player, dealt["state"]["sealed"]))

    def find(self, player: str, handle: str) -> Game:
        return kept.find(self.store, player, handle, MODE)

    def give_up(self, player: str, handle: str) -> None:
        """Make room for a new attempt. A repeat finds nothing to give up."""
        game = self.store.game_with_handle(handle, player)
        if game and game.mode == MODE:
            self.store.forget(game)

    def play(self, game: Game, handle: str, move: Json) -> Json:
        return kept.play(self.server, self.store, game, handle, move, self._keep_move)

    def sell_hint(self, game: Game, handle: str) -> Json:
        """The hint is paid for once it has come, and is free from then on for the same turn."""
        item = f"hint at {handle}"
        if bought := self.records.bought(game.player, item):
            return bought
        if handle != game.handle:
            raise moved_on()
        if self.coins_of(game.player) < COINS["hint"]:
            raise _too_dear(COINS["hint"])
        hint = self.server.call("Hint", {"state": {"sealed": game.token}}, "SolverService")
        if "move" not in hint:  # The game cannot be won, and that news is free.
            return hint
        with self.store.database.transaction():
            # A player who did not wait for the hint has no use for it.
            if self.find(game.player, handle).handle != handle:
                raise moved_on()
            self._charge(game.player, item, COINS["hint"], hint)
        return hint

    def sell_moves(self, game: Game, handle: str) -> Json:
        """An extension takes a turn, as a move does, and so happens at most once for a handle."""
        action = {"extend": EXTRA_MOVES}
        return kept.take_turn(
            self.store, game, handle, action, lambda: self._extend(game), self._keep_extension
        )

    def _extend(self, game: Game) -> Json:
        if game.latest.get("loss") != "LOSS_OUT_OF_MOVES":
            raise Refusal(400, "failed_precondition", "This game has not run out of moves.")
        limit = game.latest["rules"]["challenge"]["moveLimit"] + EXTRA_MOVES
        reply = self.server.call(
            "ExtendGame", {"state": {"sealed": game.token}, "moveLimit": limit}
        )
        if reply["game"]["status"] != "STATUS_PLAYING":
            raise Refusal(400, "failed_precondition", "More moves would not help. Start over.")
        return reply

    def _keep_extension(self, game: Game) -> bool:
        with self.store.database.transaction():
            if is_first := self.store.advance(game):
                self._charge(game.player, f"moves at {game.handle}", COINS["extension"])
        return is_first

    def _keep_move(self, game: Game) -> bool:
        with self.store.database.transaction():
            is_first = self.store.advance(game)
            if is_first and game.status == "STATUS_WON":
                self._award(game)
        return is_first

    def _award(self, game: Game) -> None:
        level = self.records.levels()[game.day]
        stars = stars_for(game.latest, level.par)
        self.records.raise_stars(game.player, level.seed, stars)
        for star in range(1, stars + 1):
            self.records.enter(game.player, f"star {star} of {level.seed}", COINS["star"])

    def _charge(self, player: str, item: str, price: int, reply: Json | None = None) -> None:
        """Call it in the transaction that delivers the item, so that a refusal undoes both."""
        self.records.enter(player, item, -price, reply)
        if self.coins_of(player) < 0:
            raise _too_dear(price)


def _too_dear(price: int) -> Refusal:
    return Refusal(402, "failed_precondition", f"That costs {price} coins. Stars earn you more.")
