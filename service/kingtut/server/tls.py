"""The certificate and key that both ports use."""

import ssl

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import PublicKeyAlgorithmOID

from kingtut.server.settings import Settings, SettingsError

_GRPC_CURVES = ("secp256r1", "secp384r1")


def context(settings: Settings) -> ssl.SSLContext | None:
    """For the HTTP port; None without TLS."""
    certificate, key = settings.tls_cert_file, settings.tls_key_file
    if not certificate:
        return None
    loaded = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        loaded.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise SettingsError(
            f"{certificate} and {key} are not a PEM certificate and its unencrypted key"
        ) from None
    except OSError as error:
        raise SettingsError(f"cannot read {certificate} or {key}: {error.strerror}") from None
    return loaded


def key_and_chain(settings: Settings) -> tuple[bytes, bytes] | None:
    """For the gRPC port; None without TLS."""
    if settings.tls_cert_file and settings.tls_key_file:
        return settings.tls_key_file.read_bytes(), settings.tls_cert_file.read_bytes()
    return None


def check(settings: Settings) -> None:
    """Refuse files that either port cannot use. grpcio would start, and fail each handshake."""
    if not (context(settings) and settings.tls_cert_file):
        return
    try:
        certificate = x509.load_pem_x509_certificate(settings.tls_cert_file.read_bytes())
    except ValueError:
        raise SettingsError(f"{settings.tls_cert_file} is not a plain PEM certificate") from None
    if certificate.public_key_algorithm_oid == PublicKeyAlgorithmOID.RSAES_PKCS1_v1_5:
        return
    key = certificate.public_key()
    if not (isinstance(key, ec.EllipticCurvePublicKey) and key.curve.name in _GRPC_CURVES):
        raise SettingsError(
            f"gRPC cannot use the kind of key in {settings.tls_cert_file}: "
            "make a certificate with RSA, or with ECDSA on P-256 or P-384"
        )
