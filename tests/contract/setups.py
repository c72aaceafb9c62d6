"""A server with TLS and API keys, for the tests of every client."""

import datetime
import ipaddress
from contextlib import contextmanager

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519

from tests.servers import running_server

API_KEY, OTHER_API_KEY = "first-tenant-key-0001", "second-tenant-key-002"


def self_signed(folder, key=None):
    """The files of a certificate for 127.0.0.1 alone, and of its key."""
    key = key or ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "kingtut tests")])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    address = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .sign(key, None if isinstance(key, ed25519.Ed25519PrivateKey) else hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (folder / "cert.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "key.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    return str(folder / "cert.pem"), str(folder / "key.pem")


@contextmanager
def secured_server(folder, **settings):
    """Its `ca_file` is the certificate to trust."""
    cert, key = self_signed(folder)
    tenants = f"first:{API_KEY},second:{OTHER_API_KEY}"
    with running_server(
        tls_cert_file=cert, tls_key_file=key, api_keys=tenants, **settings
    ) as server:
        server.ca_file = cert
        yield server
