"""Who may make a call.

A caller's tenant is its name; "" on a server without API keys; or None for a caller that sent no
key to a server that has them, which only a sealed state can authorise.
"""

from enum import Enum, auto

from kingtut.api.config import Config
from kingtut.rules.errors import InvalidError, KingTutError, Reason
from kingtut.trust.tenants import find_tenant
from kingtut.trust.tickets import Ticket


class Access(Enum):
    PUBLIC = auto()
    SEALED_STATE = auto()
    API_KEY = auto()


def identify(config: Config, access: Access, api_key: str) -> str | None:
    if not config.api_keys or access is Access.PUBLIC:
        return ""
    if not api_key:
        if access is Access.API_KEY:
            raise key_required()
        return None
    tenant = find_tenant(config.api_keys, api_key)
    if tenant is None:
        raise KingTutError(
            Reason.API_KEY_REQUIRED, "The API key is not one that this server knows."
        )
    return tenant


def check_tenant(ticket: Ticket, tenant: str | None) -> None:
    # A game dealt before API keys were switched on has no tenant, and must not be lost.
    if tenant and ticket.tenant and tenant != ticket.tenant:
        raise InvalidError(Reason.INVALID_STATE, "This game belongs to another tenant.")


def require_dealing_tenant(config: Config, ticket: Ticket, tenant: str | None, act: str) -> None:
    """Refuse an act that changes what a game's receipt means, unless the game's tenant asks."""
    if not config.allow_as_tenant:
        raise KingTutError(
            Reason.ASSISTANCE_NOT_ALLOWED,
            f"{act} needs a server that was started with KINGTUT_ALLOW_AS_TENANT=true.",
        )
    is_open = not ticket.game_id
    if not tenant or not (is_open or ticket.tenant == tenant):
        raise KingTutError(
            Reason.ASSISTANCE_NOT_ALLOWED,
            f"{act} needs the API key of the tenant that dealt the game.",
        )


def key_required() -> KingTutError:
    return KingTutError(
        Reason.API_KEY_REQUIRED,
        "This call needs an API key. Send it as `Authorization: Bearer KEY`.",
    )
