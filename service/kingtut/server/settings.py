"""The settings of `kingtut serve`. Each is a flag and a KINGTUT_ environment variable."""

import re
import socket
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from kingtut.rules.errors import quoted

_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[!-~]+?")
_CLIENTS_VARIABLES = ("KINGTUT_API_KEY", "KINGTUT_OTHER_API_KEY")
# Kubernetes sets these for a Service whose name starts with kingtut.
_SERVICE_LINK = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_[0-9]+_TCP|_PORT=tcp://")


class SettingsError(Exception):
    """The server cannot start as configured. The message is one line, and quotes no secret."""


def _resolve(host: str) -> str:
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise ValueError(f"{quoted(host)} is not an address or a known host name") from None
    return str(min(found)[4][0])  # IPv4 sorts first.


def _split_origins(text: str) -> list[str]:
    origins = [origin.lower().rstrip("/") for origin in re.findall(r"[^\s,]+", text)]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin) or origin.count("/") > 2 or "*" in origin[1:]:
            raise ValueError(f"{quoted(origin)} is not * or an origin such as https://example.com")
    return [re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", each) for each in origins]


Port = Annotated[int, Field(ge=0, le=65535)]


class Settings(BaseModel):
    """A field without a description is a secret, which has no flag: other users can read those."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    host: Annotated[str, AfterValidator(_resolve)] = Field(
        "127.0.0.1", description="the address to listen on"
    )
    http_port: Port = Field(
        8080, description="for REST, Connect, gRPC-Web and the pages; 0 picks a free one"
    )
    grpc_port: Port = Field(50051, description="for gRPC; 0 picks a free one")
    grpc_connection_seconds: float = Field(
        30, ge=1, le=86400, description="the age at which a gRPC client is told to connect anew"
    )
    workers: int = Field(1, ge=1, le=256, description="processes that share both ports")
    keys: str = Field("", repr=False)
    keys_file: Path | None = Field(None, description="a file in place of KINGTUT_KEYS")
    daily_secret: str = Field("", repr=False)
    daily_secret_file: Path | None = Field(
        None, description="a file in place of KINGTUT_DAILY_SECRET"
    )
    api_keys: str = Field("", repr=False)
    api_keys_file: Path | None = Field(None, description="a file in place of KINGTUT_API_KEYS")
    allow_as_tenant: bool = Field(
        False, description="true lets a tenant use as_tenant, ExtendGame and copies with less help"
    )
    retired_keys: str = Field("", description="public halves that still verify old receipts")
    allowed_origins: Annotated[frozenset[str], BeforeValidator(_split_origins)] = Field(
        "*", validate_default=True, description="the pages that may call, comma-separated"
    )
    cors_credentials: bool = Field(
        False, description="true lets the pages of --allowed-origins send cookies"
    )
    tls_cert_file: Path | None = Field(None, description="a PEM certificate chain for both ports")
    tls_key_file: Path | None = Field(None, description="its PEM private key")
    solver_threads: int = Field(2, ge=1, le=256, description="searches at once, in each worker")
    solver_queue: int = Field(8, ge=0, le=1024, description="searches that may wait for a thread")
    solver_memory_mb: int = Field(256, ge=1, le=2**20, description="the memory cap of one search")
    max_time_limit: float = Field(30, gt=0, le=3600, description="the cap on time_limit, seconds")
    drain_seconds: float = Field(
        0, ge=0, le=3600, description="how long to keep serving after SIGTERM turns readiness off"
    )
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)
    ] = Field("info", description="debug, info, warning or error")

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.http_port and self.http_port == self.grpc_port:
            raise ValueError("--http-port and --grpc-port must differ")
        if bool(self.tls_cert_file) != bool(self.tls_key_file):
            raise ValueError("--tls-cert-file and --tls-key-file go together")
        # Any page can take the origin `null`, by calling from a sandboxed frame.
        if self.cors_credentials and self.allowed_origins & {"*", "null"}:
            raise ValueError(
                "--cors-credentials needs --allowed-origins to name each origin, "
                "since * or null would let any site call with a player's cookies"
            )
        return self

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.host).is_loopback

    @property
    def grace_seconds(self) -> int:
        """Time enough for the longest call to wait for a thread and finish."""
        return int(max(self.max_time_limit, 30)) + 5

    def address(self, port: int) -> str:
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"


def variable(name: str) -> str:
    return f"KINGTUT_{name.upper()}"


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def unknown_variables(environment: Mapping[str, str]) -> dict[str, str | None]:
    """Each KINGTUT_ variable that nothing reads, and the setting that it most resembles."""
    known = {*map(variable, Settings.model_fields), *_CLIENTS_VARIABLES}
    return {
        name: _likely_variable(name)
        for name, text in environment.items()
        if name.upper().startswith("KINGTUT_")
        and name not in known
        and not _SERVICE_LINK.search(f"{name}={text}")
    }


def _likely_variable(name: str) -> str | None:
    close = get_close_matches(name.lower().removeprefix("kingtut_"), Settings.model_fields)
    return variable(close[0]) if close else None


def load_settings(
    flags: Mapping[str, Any],
    environment: Mapping[str, str],
    names: Iterable[str] = Settings.model_fields,
) -> Settings:
    """Read these settings. A flag wins over its variable, and a blank variable counts as unset."""
    values, sources = {}, {}
    for name in names:
        if flags.get(name) is not None:
            values[name], sources[name] = flags[name], flag(name)
        elif text := environment.get(variable(name), "").strip():
            values[name], sources[name] = text, variable(name)
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] != "value_error":
            message = f"{message.replace('Input should', 'should')}, not {quoted(fault['input'])}"
        source = f"{sources[str(fault['loc'][0])]}: " if fault["loc"] else ""
        raise SettingsError(source + message) from None
