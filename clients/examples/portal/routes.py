"""The portal's pages and calls."""

from datetime import datetime

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue as Reply
from pydantic import BaseModel, Field, ValidationError

from portal import accounts, daily, ranked, tournament
from portal.accounts import signed_in_player
from portal.game_server import GameServer, Json
from portal.refusal import Refusal
from portal.rounds import Clock, Round, latest_round, round_named, utc_now
from portal.store import Game, Store


class Win(BaseModel):
    receipt: str


class Handle(BaseModel):
    sealed: str


class Look(BaseModel):
    state: Handle


class Turn(Look):
    moves: list[Json] = Field(min_length=1, max_length=1)


def build_app(
    server: GameServer, store: Store, cookie_secret: str, clock: Clock = utc_now
) -> Flask:
    app = Flask(__name__)
    # SameSite keeps other sites from making moves with a player's cookie.
    app.config.update(
        SECRET_KEY=cookie_secret, SESSION_COOKIE_SAMESITE="Lax", MAX_CONTENT_LENGTH=8192
    )
    app.register_blueprint(accounts.pages)

    def round_asked_for(mode: str, now: datetime) -> Round:
        name = request.args.get("round")
        return round_named(mode, name) if name else latest_round(mode, now)

    def enter(its_round: Round, player: str, now: datetime) -> Game:
        if its_round.mode == "tournament":
            deal = tournament.deal(server, store, its_round, now)
        else:
            deal = daily.deal(its_round.name) if its_round.mode == "daily" else ranked.DEAL
        dealt = server.deal(deal | {"playerId": player})
        token = dealt["state"]["sealed"]
        return store.add(Game(dealt["id"], its_round.mode, its_round.name, player, token))

    @app.get("/")
    def home() -> Reply:
        return render_template("home.html")

    @app.get("/<any(daily, ranked, tournament):mode>")
    def round_page(mode: str) -> Reply:
        player, now = signed_in_player(), clock()
        its_round = round_asked_for(mode, now)
        game = store.game_of(mode, its_round.name, player)
        if game is None and its_round.takes_entries(now):
            game = enter(its_round, player, now)
        is_reviewed = mode == "tournament" and now >= its_round.closes
        return render_template(
            "round.html",
            round=its_round,
            now=now,
            game=game,
            earlier_game=store.game_of(mode, its_round.previous.name, player),
            debrief=tournament.debrief(server, store, its_round, game) if is_reviewed else [],
            entries=store.leaderboard(mode, its_round.name),
            server=server.url,
        )

    @app.get("/<any(daily, ranked, tournament):mode>/leaderboard")
    def leaderboard(mode: str) -> Reply:
        its_round = round_asked_for(mode, clock())
        entries = store.leaderboard(mode, its_round.name)
        return render_template("leaderboard.html", round=its_round, entries=entries)

    @app.post("/daily/wins")
    def submit_win() -> Reply:
        player, win = signed_in_player(), Win.model_validate_json(request.data)
        daily.submit(server, store, player, clock(), win.receipt)
        return {"message": "Your win is on the leaderboard."}

    @app.post("/ranked/kingtut.v1.GameService/ListVariants")
    def list_variants() -> Reply:
        signed_in_player()
        return server.call("ListVariants", {"all": True})

    @app.post("/ranked/kingtut.v1.GameService/GetGame")
    def get_game() -> Reply:
        player, look = signed_in_player(), Look.model_validate_json(request.data)
        return ranked.show(server, store, player, look.state.sealed)

    @app.post("/ranked/kingtut.v1.GameService/ApplyMoves")
    def apply_move() -> Reply:
        player, turn = signed_in_player(), Turn.model_validate_json(request.data)
        return ranked.play(server, store, player, clock(), turn.state.sealed, turn.moves[0])

    @app.errorhandler(Refusal)
    def refuse(refusal: Refusal) -> Reply:
        if request.method == "POST":
            return refusal.body, refusal.status
        destination = request.full_path.removesuffix("?")
        page = render_template("home.html", problem=str(refusal), destination=destination)
        return page, refusal.status

    @app.errorhandler(ValidationError)
    def refuse_malformed(error: ValidationError) -> Reply:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or "The request"
        return refuse(Refusal(400, "invalid_argument", f"{field}: {fault['msg']}."))

    return app
