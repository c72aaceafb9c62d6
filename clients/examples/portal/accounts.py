"""Signing in and out. This example believes any name: put your own accounts here."""

import re
import unicodedata

from flask import Blueprint, redirect, render_template, request, session
from flask.typing import ResponseReturnValue as Reply

from portal.refusal import Refusal

pages = Blueprint("accounts", __name__)

_MAX_NAME_LENGTH = 30
# The last two are the joiners with which Persian and Indic names are spelt.
_NAME_SIGNS = " .'’-_·・\u200c\u200d"
_LOCAL_PATH = re.compile(r"/(?!/)[\w/?=:%-]*", re.ASCII)


def signed_in_player() -> str:
    if "player" not in session:
        raise Refusal(401, "unauthenticated", "Sign in to play.")
    return str(session["player"])


@pages.post("/sign-in")
def sign_in() -> Reply:
    name = unicodedata.normalize("NFC", " ".join(request.form.get("name", "").split()))
    destination = request.form.get("next", "")
    if not _is_name(name):
        problem = "A name has 1 to 30 letters, digits, spaces, dots, hyphens or apostrophes."
        return render_template("home.html", problem=problem, destination=destination), 400
    session["player"] = name
    return redirect(destination if _LOCAL_PATH.fullmatch(destination) else "/", 303)


@pages.post("/sign-out")
def sign_out() -> Reply:
    session.clear()
    return redirect("/", 303)


def _is_name(name: str) -> bool:
    # Unicode's classes L, M and N are the letters, marks and numbers of every script.
    spelt = all(unicodedata.category(each)[0] in "LMN" or each in _NAME_SIGNS for each in name)
    return spelt and any(map(str.isalnum, name)) and len(name) <= _MAX_NAME_LENGTH
