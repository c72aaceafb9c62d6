"""The campaign's pages and calls."""

from functools import cache

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue as Reply

from portal import kept
from portal.accounts import signed_in_player
from portal.bodies import Look, Turn
from portal.campaign import rating
from portal.campaign.attempts import COINS, EXTRA_MOVES, Attempts, stars_for
from portal.campaign.levels import Chapter
from portal.campaign.records import Records
from portal.campaign.trail import chapter_to_rate, trail_of
from portal.game_server import GameServer
from portal.refusal import Refusal
from portal.store import Game, Store


def blueprint(server: GameServer, store: Store, chapters: list[Chapter]) -> Blueprint:
    attempts = Attempts(server, store, Records(store.database))
    campaign = Blueprint("campaign", __name__, url_prefix="/campaign")
    campaign.register_blueprint(_map_page(attempts, chapters))
    campaign.register_blueprint(_level_page(attempts, chapters))
    campaign.register_blueprint(_calls(attempts))
    return campaign


def _map_page(attempts: Attempts, chapters: list[Chapter]) -> Blueprint:
    page, server, records = Blueprint("map", __name__), attempts.server, attempts.records
    # A failure is not cached, so this runs until it has passed once.
    check_rules = cache(lambda: rating.check_rules(server, chapters))

    @page.get("")
    def show() -> Reply:
        player, problem = signed_in_player(), None
        try:
            check_rules()
            if chapter := chapter_to_rate(trail_of(records, chapters, player)):
                rating.rate(server, records, chapter)
        except Refusal as refusal:
            # The rated levels can be played meanwhile, and the page asks again for the others.
            problem = None if refusal.may_pass else str(refusal)
        trail = trail_of(records, chapters, player)
        return render_template(
            "campaign/map.html",
            chapters=chapters,
            trail=trail,
            awaited=None if problem else chapter_to_rate(trail),
            coins=attempts.coins_of(player),
            prices=COINS,
            problem=problem,
        )

    return page


def _level_page(attempts: Attempts, chapters: list[Chapter]) -> Blueprint:
    page = Blueprint("level", __name__)

    @page.get("/<seed>")
    def show(seed: str) -> Reply:
        player = signed_in_player()
        trail = trail_of(attempts.records, chapters, player)
        stop = next((each for each in trail if each.level and each.level.seed == seed), None)
        if stop is None or stop.level is None or not stop.is_open:
            raise Refusal(404, "not_found", "No such level is open to you. See the campaign's map.")
        game = attempts.current(player, stop.level)
        return render_template(
            "campaign/level.html",
            stop=stop,
            next_stop=next(iter(trail[stop.number :]), None),
            game=game,
            earned=stars_for(game.latest, stop.level.par) if game.status == "STATUS_WON" else 0,
            coins=attempts.coins_of(player),
            prices=COINS,
            extra_moves=EXTRA_MOVES,
            server=attempts.server.url,
        )

    return page


def _calls(attempts: Attempts) -> Blueprint:
    calls = Blueprint("calls", __name__)

    def game_asked_for() -> tuple[Game, str]:
        player, handle = signed_in_player(), Look.read().handle
        return attempts.find(player, handle), handle

    @calls.post("/kingtut.v1.GameService/ListVariants")
    def list_variants() -> Reply:
        signed_in_player()
        return attempts.server.call("ListVariants", {"all": True})

    @calls.post("/kingtut.v1.GameService/GetGame")
    def get_game() -> Reply:
        game, _ = game_asked_for()
        return kept.show(attempts.server, game)

    @calls.post("/kingtut.v1.GameService/ApplyMoves")
    def apply_move() -> Reply:
        return attempts.play(*game_asked_for(), Turn.read().moves[0])

    @calls.post("/kingtut.v1.SolverService/Hint")
    def sell_hint() -> Reply:
        return attempts.sell_hint(*game_asked_for())

    @calls.post("/attempts/extend")
    def sell_moves() -> Reply:
        return attempts.sell_moves(*game_asked_for())

    @calls.post("/attempts/give-up")
    def give_up() -> Reply:
        attempts.give_up(signed_in_player(), Look.read().handle)
        return {}

    return calls
