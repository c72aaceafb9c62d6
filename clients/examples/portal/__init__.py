"""An example portal: a daily game trusted by its receipt, ranked play and a campaign."""

import os
import sys
from pathlib import Path

from flask import Flask

from portal.campaign.levels import LEVELS_FILE, BadLevelsFile, read_chapters
from portal.game_server import GameServer
from portal.rounds import Clock, utc_now
from portal.routes import build_app
from portal.store import Store

_NEEDED = ("PORTAL_TENANT", "PORTAL_API_KEY", "PORTAL_COOKIE_SECRET")


def create_app(clock: Clock = utc_now) -> Flask:
    """The portal that the environment describes. `flask run` and gunicorn call this."""
    if missing := [name for name in _NEEDED if not os.environ.get(name)]:
        sys.exit(f"Set {', '.join(missing)}. docs/portal.md shows how.")
    tenant, api_key, cookie_secret = (os.environ[name] for name in _NEEDED)
    url = os.environ.get("PORTAL_GAME_SERVER", "http://127.0.0.1:8080")
    try:
        chapters = read_chapters(Path(os.environ.get("PORTAL_LEVELS", LEVELS_FILE)))
    except BadLevelsFile as fault:
        sys.exit(str(fault))
    store = Store(Path(os.environ.get("PORTAL_DATABASE", "portal.sqlite")))
    return build_app(GameServer(url, tenant, api_key), store, cookie_secret, clock, chapters)
