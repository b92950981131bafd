"""The addresses at which a phone can pair, and their QR codes."""

import io
import ipaddress

import ifaddr
import segno
from markupsafe import Markup


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be home Wi-Fi first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    usable = [
        str(address)
        for address in (ipaddress.ip_address(ip) for ip in found if isinstance(ip, str))
        if not (address.is_loopback or address.is_link_local)
    ]
    return sorted(usable, key=lambda ip: (ip[:8] != "192.168.", ip[:3] != "10.", ip))


def pairing_urls(code: str, port: int) -> list[str]:
    return [f"http://{address}:{port}/pair/{code}" for address in lan_addresses()]


def qr_svg(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(scale=6, light="#fff", title="Pairing code"))


def qr_text(url: str) -> str:
    """For light text on a dark ground."""
    drawn = io.StringIO()
    segno.make(url).terminal(drawn, compact=True, border=2)
    return drawn.getvalue()
