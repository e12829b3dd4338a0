"""Which address to share the page on, and its QR code. Nothing here connects to anything."""

import io
import socket
import sys
from ipaddress import IPv4Address

import psutil
import segno
from rich.text import Text

from simdom.errors import SimdomError, quote

# Of containers, virtual machines and VPNs, which no phone in the room is on.
_VIRTUAL = ("docker", "br", "veth", "vir", "vbox", "vm", "tun", "utun", "tailscale", "wg")


def local_addresses() -> list[str]:
    """This machine's addresses in private networks, from the likeliest to be the room's."""
    is_up = {name: own.isup for name, own in psutil.net_if_stats().items()}
    found = [
        (name.lower().startswith(_VIRTUAL), not own.address.startswith("192.168."), own.address)
        for name, addresses in psutil.net_if_addrs().items()
        for own in addresses
        if is_up.get(name) and own.family == socket.AF_INET and _is_local(IPv4Address(own.address))
    ]
    if not found:
        raise SimdomError(
            "This machine is on no local network. Join the club's Wi-Fi, or give --host ADDRESS."
        )
    return [address for *_, address in sorted(found)]


def read_host(typed: str) -> str:
    try:
        address = IPv4Address(typed.strip().replace("localhost", "127.0.0.1"))
        if not address.is_unspecified:
            return str(address)
    except ValueError:
        pass
    raise SimdomError(
        f"--host takes one IPv4 address of this machine, such as 192.168.1.20, not {quote(typed)}. "
        "--share finds it."
    )


def qr_code(text: str) -> Text:
    """In its own colours, since a camera wants dark on light whatever the terminal's are."""
    code, drawn = segno.make_qr(text), io.StringIO()
    if "█".encode(sys.stdout.encoding, "ignore"):
        code.terminal(drawn, compact=True)
    else:
        drawn.writelines("".join("  " if dark else "##" for dark in row) + "\n" for row in code.matrix_iter())
    return Text(drawn.getvalue().rstrip("\n"), "bright_white on black", no_wrap=True)


def _is_local(address: IPv4Address) -> bool:
    return not (address.is_global or address.is_loopback or address.is_link_local or address.is_unspecified)
