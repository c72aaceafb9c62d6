"""The sandbox's keys. They are public, so `serve` refuses them."""

from kingtut.trust.keys import Key, parse_key
from kingtut.trust.tenants import parse_api_key

KEY = parse_key("ktk1_sandbox-key-which-anyone-may-know-000000000")
PUBLIC_HALF = Key(KEY).public
DAILY_SECRET = parse_key("ktk1_sandbox-daily-secret-which-anyone-may-know0")
TENANT, API_KEY_DIGEST = parse_api_key("sandbox:kingtut-sandbox-key")

ALL = frozenset({KEY, PUBLIC_HALF, DAILY_SECRET, API_KEY_DIGEST})
