"""A certificate serves both ports, or is refused at the start."""

from pathlib import Path

import grpc
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from kingtut.server import tls
from kingtut.server.settings import Settings, SettingsError
from tests.contract.setups import self_signed
from tests.servers import running_server
from tests.transport.wire import NEW_GAME


@pytest.mark.parametrize(
    "key",
    [ed25519.Ed25519PrivateKey.generate(), ec.generate_private_key(ec.SECP521R1())],
    ids=["Ed25519", "P-521"],
)
def test_a_key_that_grpc_cannot_use_is_refused(tmp_path, key):
    certificate, key_file = self_signed(tmp_path, key)
    with pytest.raises(SettingsError, match="RSA, or with ECDSA on P-256 or P-384"):
        tls.check(Settings(tls_cert_file=certificate, tls_key_file=key_file))


@pytest.mark.parametrize(
    "key",
    [rsa.generate_private_key(65537, 2048), ec.generate_private_key(ec.SECP384R1())],
    ids=["RSA", "P-384"],
)
def test_the_keys_that_are_accepted_work(tmp_path, key):
    certificate, key_file = self_signed(tmp_path, key)
    trust = grpc.ssl_channel_credentials(Path(certificate).read_bytes())
    with (
        running_server(tls_cert_file=certificate, tls_key_file=key_file) as server,
        grpc.secure_channel(server.grpc_address, trust) as link,
    ):
        assert link.unary_unary(NEW_GAME)(b"", timeout=60)
