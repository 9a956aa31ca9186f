"""A few SVG shapes, for the templates and the manual's printed sheets."""

from html import escape

INK = "#2b2118"
PAGE_MM = (190, 250)  # fits both A4 and Letter


def page(title: str, shapes: list[str]) -> str:
    """A sheet whose units are millimetres."""
    width, height = PAGE_MM
    return drawing(f"{width}mm", f"{height}mm", f"0 0 {width} {height}", title, shapes)


def drawing(width: str, height: str, view: str, title: str, shapes: list[str]) -> str:
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{view}"'
    return "\n".join([f'{opening} font-family="sans-serif">', f"<title>{title}</title>", *shapes, "</svg>\n"])


def text(
    x: float,
    y: float,
    words: str,
    size: float,
    anchor: str = "middle",
    colour: str = INK,
    weight: str = "normal",
) -> str:
    look = f'font-size="{size:g}" font-weight="{weight}" text-anchor="{anchor}" fill="{colour}"'
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(words)}</text>'
