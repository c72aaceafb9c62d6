"""How a failure is answered: as a Connect error to a call, and as a page to a visit."""

import sqlite3

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue as Reply
from pydantic import ValidationError

from portal.refusal import Refusal

handlers = Blueprint("errors", __name__)


@handlers.app_errorhandler(Refusal)
def refuse(refusal: Refusal) -> Reply:
    if request.method == "POST":
        return refusal.body, refusal.status
    template = "waiting.html" if refusal.may_pass else "home.html"
    destination = request.full_path.removesuffix("?")
    return render_template(template, problem=str(refusal), destination=destination), refusal.status


@handlers.app_errorhandler(ValidationError)
def refuse_malformed(error: ValidationError) -> Reply:
    fault = error.errors()[0]
    field = ".".join(map(str, fault["loc"])) or "The request"
    return refuse(Refusal(400, "invalid_argument", f"{field}: {fault['msg']}."))


@handlers.app_errorhandler(sqlite3.OperationalError)
def refuse_for_now(error: sqlite3.OperationalError) -> Reply:
    """The database is locked or the disk is full. Nothing was stored, so a retry is safe."""
    current_app.logger.error("The database failed: %s", error)
    return refuse(Refusal(503, "unavailable", "The portal is busy. Try again in a moment."))
