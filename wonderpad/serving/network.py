"""The listening socket, and the addresses under which phones may find it."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterable

import ifaddr

from scoring.phrases import Refusal, verbatim

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "hyper-v", "tun", "utun")


def listen(host: str, port: int) -> socket.socket:
    """A socket that already listens, or a refusal that says why there is none."""
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            why = f"Port {port} is in use. If Wonderpad is not running already, choose another with --port."
        else:
            cause = os.strerror(code) if code > 0 else "no such address"
            why = f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port."
        raise Refusal(verbatim(why)) from error
    # Accepted sockets inherit this. Without it a small reply to a tap can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def addresses(listener: socket.socket) -> list[str]:
    """`http://IP:PORT` for each way to the listener, the likeliest for a phone first."""
    host, port = listener.getsockname()[:2]
    if host == "0.0.0.0":
        found = [
            (a.nice_name, ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)
        ]
        return [f"http://{ip}:{port}" for ip in likeliest_first(found) or ["127.0.0.1"]]
    if ":" in host:
        host = "[::1]" if host == "::" else f"[{host}]"
    return [f"http://{host}:{port}"]


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """Of (adapter, IPv4 address) pairs, the addresses that others can reach: a home network's come first."""
    ranked = []
    for adapter, text in found:
        ip = ipaddress.ip_address(text)
        if not (ip.is_loopback or ip.is_link_local):
            virtual = adapter.lower().startswith(VIRTUAL_ADAPTERS)
            ranked.append((virtual, not ip.is_private, not text.startswith("192.168."), text))
    return [text for *_, text in sorted(ranked)]
