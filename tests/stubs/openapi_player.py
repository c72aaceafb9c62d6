"""Plays with the client that openapi-python-client generates. Run by test_openapi_client.py."""

import sys

from king_tut_api_client import Client
from king_tut_api_client.api.game_service import apply_moves, list_variants, new_game
from king_tut_api_client.api.solver_service import solve
from king_tut_api_client.models import (
    ApplyMovesRequest,
    Assistance,
    Move,
    NewGameRequest,
    Remove,
    SolveRequest,
)

client = Client(sys.argv[1])
variants = list_variants.sync(client=client, all_=True, rules_known=["waste_piles"]).variants
print({"giza", "apophis"} < {variant.id for variant in variants})

deal = NewGameRequest(number="2", assistance=Assistance.ASSISTANCE_FULL, time_allowed="600s")
state = new_game.sync(client=client, body=deal).game.state

covered = ApplyMovesRequest(state=state, moves=[Move(remove=Remove(slots=[2]))])
info, for_players = apply_moves.sync(client=client, body=covered).error.details
print(repr(info.reason), bool(for_players.message))

moves = solve.sync(client=client, body=SolveRequest(state=state)).moves
game = apply_moves.sync(client=client, body=ApplyMovesRequest(state=state, moves=moves)).game
print(repr(game.status), game.clock.won_at >= game.clock.dealt_at)
