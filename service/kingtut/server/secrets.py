"""The server's secrets: from the environment, from files, or on loopback made once and kept."""

import os
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from platformdirs import user_state_path

from kingtut.api.config import Config
from kingtut.server import sandbox_keys
from kingtut.server.settings import Settings, SettingsError, flag, variable
from kingtut.text import decode
from kingtut.trust.keys import Keyring, new_key, parse_key, parse_public_half
from kingtut.trust.tenants import parse_api_key

T = TypeVar("T")

_QUOTED = re.compile(r"^([\"'])(.*)\1$")


class Secrets(NamedTuple):
    """Read once at start, so that a replaced worker has the same ones as the others."""

    keys: list[bytes]
    retired_keys: list[bytes]
    daily_secret: bytes | None
    api_keys: list[tuple[str, bytes]]

    def config(self, settings: Settings) -> Config:
        keyring = Keyring(self.keys, self.retired_keys)
        return Config(
            keyring,
            self.daily_secret,
            tuple(self.api_keys),
            settings.max_time_limit,
            settings.allow_as_tenant,
        )


def load_secrets(settings: Settings) -> Secrets:
    keys = _setting(settings, "keys", parse_key)
    retired = _setting(settings, "retired_keys", parse_public_half)
    daily = _setting(settings, "daily_secret", parse_key)
    api_keys = _setting(settings, "api_keys", parse_api_key)
    if len(daily) > 1:
        raise SettingsError("KINGTUT_DAILY_SECRET takes one key, since it is never rotated")
    if len({digest for _, digest in api_keys}) < len(set(api_keys)):
        raise SettingsError("KINGTUT_API_KEYS gives one key to two tenants")
    if not keys and not settings.is_loopback:
        raise SettingsError(
            f"a server on {settings.host} needs keys: run `kingtut keygen`, and put what it "
            "prints in KINGTUT_KEYS"
        )
    keys = keys or _kept("keys")
    if not daily and settings.is_loopback:
        # A server that was given its keys should still start where nothing can be written.
        with suppress(_CannotKeepError):
            daily = _kept("daily_secret")
    _refuse_sandbox_keys(
        keys=keys, retired_keys=retired, daily_secret=daily, api_keys=[key for _, key in api_keys]
    )
    return Secrets(keys, retired, daily[0] if daily else None, api_keys)


def _refuse_sandbox_keys(**settings: list[bytes]) -> None:
    for name, entries in settings.items():
        if sandbox_keys.ALL.intersection(entries):
            raise SettingsError(
                f"{variable(name)} holds a key of the sandbox, which anyone may know: use your own"
            )


def _setting(settings: Settings, name: str, parse: Callable[[str], T]) -> list[T]:
    text, path = getattr(settings, name), getattr(settings, f"{name}_file", None)
    if text and path:
        raise SettingsError(f"set {variable(name)} or {variable(name)}_FILE, not both")
    if path:
        # Its value is not repeated, in case the secret itself was given in place of a path.
        return _read(path, parse, f"the file of {flag(name)}-file")
    return _entries(text, parse, variable(name)) if text else []


def _read(path: Path, parse: Callable[[str], T], source: str) -> list[T]:
    try:
        return parse_entries(path.read_bytes(), parse, source)
    except OSError as error:
        raise SettingsError(f"cannot read {source}: {error.strerror}") from None


def parse_entries(data: bytes, parse: Callable[[str], T], source: str) -> list[T]:
    """The entries of a file, or of what a pipe delivers."""
    try:
        text = decode(data)
    except ValueError as error:
        raise SettingsError(f"cannot read {source}. {error}") from None
    return _entries(text, parse, source)


def _entries(listed: str, parse: Callable[[str], T], source: str) -> list[T]:
    """A list that is split at commas, semicolons and line ends, less its # lines."""
    lines = listed.removeprefix("\ufeff").splitlines()
    text = ",".join(line for line in lines if not line.lstrip().startswith("#"))
    entries = [_QUOTED.sub(r"\2", part.strip()) for part in re.split("[,;]", text) if part.strip()]
    if not entries:
        raise SettingsError(f"{source} holds nothing")
    values: list[T] = []
    try:
        values.extend(map(parse, entries))
    except ValueError as error:
        advice = "" if entries[len(values)].isascii() else " (save a file of them as UTF-8)"
        raise SettingsError(f"{source}, entry {len(values) + 1}: {error}{advice}") from None
    return values


class _CannotKeepError(SettingsError):
    """The state folder is not writable."""


def _kept(name: str) -> list[bytes]:
    path = user_state_path("kingtut") / name.replace("_", "-")
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The draft has mode 0600. Linking it shows the file whole, and of two servers that
            # start together lets only one win.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                print(new_key(), file=draft, flush=True)
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
    except OSError as error:
        raise _CannotKeepError(
            f"cannot keep a key in {path.parent} ({error.strerror}): run `kingtut keygen`, and "
            f"put what it prints in {variable(name)}"
        ) from None
    return _read(path, parse_key, str(path))
