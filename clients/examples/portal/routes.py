"""The portal's pages and calls."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from flask import Flask, redirect, render_template, request, session
from flask.typing import ResponseReturnValue as Reply
from pydantic import BaseModel, Field, ValidationError

from portal import daily, ranked
from portal.game_server import VARIANT, GameServer, Json
from portal.refusal import Refusal
from portal.store import Game, Store


class Win(BaseModel):
    receipt: str


class Handle(BaseModel):
    sealed: str


class Look(BaseModel):
    state: Handle


class Turn(Look):
    moves: list[Json] = Field(min_length=1, max_length=1)


def utc_today() -> str:
    return datetime.now(UTC).date().isoformat()


def signed_in_player() -> str:
    if "player" not in session:
        raise Refusal(401, "unauthenticated", "Sign in to play.")
    return str(session["player"])


def build_app(
    server: GameServer, store: Store, cookie_secret: str, today: Callable[[], str] = utc_today
) -> Flask:
    app = Flask(__name__)
    # SameSite keeps other sites from making moves with a player's cookie.
    app.config.update(
        SECRET_KEY=cookie_secret, SESSION_COOKIE_SAMESITE="Lax", MAX_CONTENT_LENGTH=8192
    )

    @app.post("/sign-in")
    def sign_in() -> Reply:
        # This example believes any name. Put your own accounts here.
        name = request.form.get("name", "").strip()
        if not re.fullmatch(r"\w[\w .'-]{0,29}", name):
            problem = "A name has 1 to 30 letters, digits, spaces, dots, hyphens or apostrophes."
            return render_template("page.html", problem=problem), 400
        session["player"] = name
        return redirect("/daily", 303)

    @app.get("/")
    def home() -> Reply:
        return render_template("page.html")

    @app.get("/<any(daily, ranked):mode>")
    def game_page(mode: str) -> Reply:
        player, day = signed_in_player(), today()
        game = store.game_of(mode, day, player)
        if game is None:
            deal = daily.deal(day) if mode == "daily" else ranked.DEAL
            dealt = server.call("NewGame", deal | {"variant": VARIANT, "playerId": player})["game"]
            game = store.add(Game(dealt["id"], mode, day, player, dealt["state"]["sealed"]))
        entries = store.leaderboard(mode, day)
        return render_template("game.html", game=game, server=server.url, entries=entries)

    @app.get("/<any(daily, ranked):mode>/leaderboard")
    def leaderboard(mode: str) -> Reply:
        return render_template("leaderboard.html", entries=store.leaderboard(mode, today()))

    @app.post("/daily/wins")
    def submit_win() -> Reply:
        player, win = signed_in_player(), Win.model_validate_json(request.data)
        daily.submit(server, store, player, today(), win.receipt)
        return {"message": "Your win is on the leaderboard."}

    @app.post("/ranked/kingtut.v1.GameService/ListVariants")
    def list_variants() -> Reply:
        signed_in_player()
        return server.call("ListVariants", {})

    @app.post("/ranked/kingtut.v1.GameService/GetGame")
    def get_game() -> Reply:
        player, look = signed_in_player(), Look.model_validate_json(request.data)
        return ranked.show(server, store, player, look.state.sealed)

    @app.post("/ranked/kingtut.v1.GameService/ApplyMoves")
    def apply_move() -> Reply:
        player, turn = signed_in_player(), Turn.model_validate_json(request.data)
        return ranked.play(server, store, player, today(), turn.state.sealed, turn.moves[0])

    @app.errorhandler(Refusal)
    def refuse(refusal: Refusal) -> Reply:
        if request.method == "POST":
            return refusal.body, refusal.status
        return render_template("page.html", problem=str(refusal)), refusal.status

    @app.errorhandler(ValidationError)
    def refuse_malformed(error: ValidationError) -> Reply:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or "The request"
        return refuse(Refusal(400, "invalid_argument", f"{field}: {fault['msg']}."))

    return app
