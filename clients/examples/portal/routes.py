"""The site, with the pages and calls of its daily game, ranked game and tournament."""

from datetime import datetime

from flask import Blueprint, Flask, Response, render_template, request
from flask.typing import ResponseReturnValue as Reply

from portal import accounts, daily, errors, kept, ranked, reseal, tournament
from portal.accounts import signed_in_player
from portal.bodies import Look, Turn, Win
from portal.campaign import routes as campaign
from portal.campaign.levels import Chapter, read_chapters
from portal.game_server import GameServer
from portal.rounds import Clock, Round, latest_round, round_named, utc_now
from portal.store import Game, Store


def build_app(
    server: GameServer,
    store: Store,
    cookie_secret: str,
    clock: Clock = utc_now,
    chapters: list[Chapter] | None = None,
) -> Flask:
    app = Flask(__name__)
    # SameSite keeps other sites from making moves with a player's cookie.
    app.config.update(
        SECRET_KEY=cookie_secret, SESSION_COOKIE_SAMESITE="Lax", MAX_CONTENT_LENGTH=8192
    )
    app.after_request(_forbid_caching)
    app.register_blueprint(errors.handlers)
    app.register_blueprint(accounts.pages)
    app.register_blueprint(_pages(server, store, clock))
    app.register_blueprint(_calls(server, store, clock))
    app.register_blueprint(campaign.blueprint(server, store, chapters or read_chapters()))
    app.cli.add_command(reseal.command(server, store.database))
    return app


def _forbid_caching(response: Response) -> Response:
    """Back would otherwise show a page as it was, with an old countdown or a finished game."""
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _pages(server: GameServer, store: Store, clock: Clock) -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    def home() -> Reply:
        return render_template("home.html")

    @pages.get("/<any(daily, ranked, tournament):mode>")
    def round_page(mode: str) -> Reply:
        player, now = signed_in_player(), clock()
        its_round = _round_asked_for(mode, now)
        game = store.game_of(mode, its_round.name, player)
        if game is None and its_round.takes_entries(now):
            game = _enter(server, store, its_round, player, now)
        is_reviewed = mode == "tournament" and now >= its_round.closes
        return render_template(
            "round.html",
            round=its_round,
            game=game,
            earlier_game=store.game_of(mode, its_round.previous.name, player),
            debrief=tournament.debrief(server, store, its_round, game) if is_reviewed else [],
            entries=store.leaderboard(mode, its_round.name),
            server=server.url,
            now=now,
            # Dealing may have taken a while, and a countdown must not be behind by that.
            sent=clock(),
        )

    @pages.get("/<any(daily, ranked, tournament):mode>/leaderboard")
    def leaderboard(mode: str) -> Reply:
        now = clock()
        its_round = _round_asked_for(mode, now)
        entries = store.leaderboard(mode, its_round.name)
        return render_template("leaderboard.html", round=its_round, entries=entries, now=now)

    return pages


def _calls(server: GameServer, store: Store, clock: Clock) -> Blueprint:
    calls = Blueprint("calls", __name__)

    @calls.post("/daily/wins")
    def submit_win() -> Reply:
        daily.submit(server, store, signed_in_player(), clock(), Win.read().receipt)
        return {"message": "Your win is on the leaderboard."}

    @calls.post("/ranked/kingtut.v1.GameService/ListVariants")
    def list_variants() -> Reply:
        signed_in_player()
        return server.call("ListVariants", {"all": True})

    @calls.post("/ranked/kingtut.v1.GameService/GetGame")
    def get_game() -> Reply:
        player, look = signed_in_player(), Look.read()
        return kept.show(server, kept.find(store, player, look.handle, *ranked.MODES))

    @calls.post("/ranked/kingtut.v1.GameService/ApplyMoves")
    def apply_move() -> Reply:
        player, turn = signed_in_player(), Turn.read()
        return ranked.play(server, store, player, clock(), turn.handle, turn.moves[0])

    return calls


def _round_asked_for(mode: str, now: datetime) -> Round:
    name = request.args.get("round")
    return round_named(mode, name) if name else latest_round(mode, now)


def _enter(server: GameServer, store: Store, its_round: Round, player: str, now: datetime) -> Game:
    if its_round.mode == "tournament":
        deal = tournament.deal(server, store, its_round, now)
    else:
        deal = daily.deal(its_round.name) if its_round.mode == "daily" else ranked.DEAL
    dealt = server.deal(deal | {"playerId": player})
    token = dealt["state"]["sealed"]
    return store.add(Game(dealt["id"], its_round.mode, its_round.name, player, token))
