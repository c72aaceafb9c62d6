"""The server that users' own tests start."""

import pytest

import kingtut_client as kt
from kingtut_client.testing import running_server


def test_servers_run_side_by_side_with_one_key_and_their_own_settings(monkeypatch):
    monkeypatch.setenv("KINGTUT_API_KEYS", "stray:a-key-of-the-developers-own")
    with running_server() as first, running_server(api_keys="nile:sixteen-characters") as second:
        with kt.Client(first.grpc_address) as client:
            game = client.new_game()
        with kt.Client(second.grpc_address) as client:
            assert client.resume(game.state).table == game.table
            with pytest.raises(kt.KingTutError) as caught:
                client.new_game()
    assert caught.value.reason == "API_KEY_REQUIRED"
    with kt.Client(first.grpc_address, retries=0) as client, pytest.raises(kt.UnavailableError):
        client.variants()


def test_a_server_that_does_not_start_says_why():
    with pytest.raises(RuntimeError, match="KINGTUT_WORKERS"), running_server(workers="many"):
        pass


def test_a_setting_that_the_sandbox_would_ignore_is_refused():
    with pytest.raises(ValueError, match="api_keys"), running_server(sandbox=True, api_keys="a:b"):
        pass
