"""What the calls need to know about the server that they run in."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from kingtut.trust.keys import Keyring


@dataclass(frozen=True, slots=True)
class Config:
    keyring: Keyring
    daily_secret: bytes | None = field(default=None, repr=False)
    api_keys: tuple[tuple[str, bytes], ...] = field(default=(), repr=False)
    max_time_limit: float = 30.0
    allow_as_tenant: bool = False
    clock: Callable[[], float] = time.time
    chance: Callable[[], Random] = SystemRandom
    """Makes the generator of a shuffle or an id. A search that starts again makes a new one."""
    count_game: Callable[[str, str], None] = lambda event, variant: None
    """Told of each game that is "dealt" or "won"."""
