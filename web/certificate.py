"""The box's own certificate. A browser lends its camera and microphone only to https, or to localhost.

Nobody vouches for it, so a phone warns once. It is no authority, and can vouch for nothing else.
"""

import ssl
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.files import write_secret
from companion.helper import run_apart

FILE = "https.pem"
NAME = "tavern.local"
LIFETIME = timedelta(days=800)  # Apple's systems give no way past the warning for one of over 825 days
RENEWED_AFTER = timedelta(days=700)


def certificate_in(folder: Path) -> Path:
    """The file with the key and certificate, made anew if it is missing, damaged or old.

    Raises OSError or HelperError.
    """
    path = folder / FILE
    with suppress(OSError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        if time.time() < path.stat().st_mtime + RENEWED_AFTER.total_seconds():
            return path
    write_secret(path, run_apart(self_signed, b""))
    return path


def self_signed(_: bytes = b"") -> str:
    """A new key and its certificate, as PEM. The library takes 15 MB for good, so a helper runs this."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.x509.oid import ExtendedKeyUsageOID

    key, since = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - timedelta(days=1)
    serial = x509.random_serial_number()
    name = x509.Name.from_rfc4514_string("CN=Tavern Companion")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, since, since + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (secret + certificate.public_bytes(pem)).decode()
