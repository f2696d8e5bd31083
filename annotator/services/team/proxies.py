"""Who is asking, when a reverse proxy passes the request on."""

from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str:
    """Only the last entry of X-Forwarded-For is the proxy's own word. A client can write those before it."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        if any(ip_address(peer) in network for network in settings.TRUSTED_PROXIES):
            return str(ip_address(forwarded))
    except ValueError:  # the proxy named nobody
        pass
    return peer
