"""Small helpers for the templates."""

import io
import re
from datetime import date

import segno
from markupsafe import Markup, escape

from companion.games.core.amounts import counted, unit_for
from companion.games.core.names import is_placeholder, listed
from web.emblems import crest_of, heap_of


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def long_date(iso: str | None) -> str:
    if iso is None:
        return "A night with no date"
    day = date.fromisoformat(iso)
    return f"{day:%A} {day.day} {day:%B %Y}"


def sentence(text: str) -> Markup:
    """One of the box's sentences, with what is `to be typed` set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def qr(text: str, title: str) -> Markup:
    """A QR code as inline SVG."""
    svg = io.BytesIO()
    options = {"xmldecl": False, "svgns": False, "omitsize": True, "svgclass": "qr", "light": "#fff"}
    segno.make_qr(text, error="m").save(svg, kind="svg", title=title, **options)
    return Markup(svg.getvalue().decode().replace("<svg ", '<svg role="img" ', 1))


ALL = {
    each.__name__: each
    for each in (
        signed,
        long_date,
        listed,
        sentence,
        qr,
        counted,
        unit_for,
        is_placeholder,
        crest_of,
        heap_of,
    )
}
