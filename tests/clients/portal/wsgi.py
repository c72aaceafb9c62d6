"""The portal for gunicorn, with a clock that reads the time from the file in PORTAL_TEST_CLOCK."""

import os
from datetime import datetime
from pathlib import Path

from portal import create_app

app = create_app(lambda: datetime.fromisoformat(Path(os.environ["PORTAL_TEST_CLOCK"]).read_text()))
