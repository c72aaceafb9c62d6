"""Exit with 0 if the server in this container is ready. The image has no curl."""

import http.client
import os
import ssl
import sys


def connect() -> http.client.HTTPConnection:
    port = int(os.environ.get("KINGTUT_HTTP_PORT") or 8080)
    if not os.environ.get("KINGTUT_TLS_CERT_FILE"):
        return http.client.HTTPConnection("127.0.0.1", port, timeout=4)
    # The certificate names the service, not the loopback address.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return http.client.HTTPSConnection("127.0.0.1", port, timeout=4, context=context)


def main() -> None:
    connection = connect()
    try:
        connection.request("GET", "/readyz")
        status = connection.getresponse().status
    except (OSError, http.client.HTTPException) as error:
        sys.exit(f"The server did not answer: {error}")
    if status != 200:
        sys.exit(f"The server is not ready: HTTP {status}")


if __name__ == "__main__":
    main()
