"""A counted picture with its pieces marked, so that people can check the count at a glance."""

import cv2

from companion.vision import boxes
from companion.vision.counter.count import Count, Piece
from companion.vision.reading import Picture

_CLEAR, _TROUBLED, _INK = (120, 255, 140), (255, 120, 255), (20, 20, 30)


def marked(picture: Picture, count: Count) -> Picture:
    """A copy with each piece ringed and numbered. Troubled pieces and doubts have a question mark."""
    copy = picture.copy()
    for number, piece in enumerate(count.pieces, 1):
        _mark(copy, piece, f"{number}?" if piece.trouble else str(number))
    for doubt in count.doubts:
        _mark(copy, doubt, "?")
    return copy


def _mark(picture: Picture, piece: Piece, text: str) -> None:
    left, top, right, bottom = piece.box
    centre, side = boxes.centre(piece.box), boxes.side(piece.box)
    colour, line = _TROUBLED if piece.trouble else _CLEAR, max(1, round(side / 24))
    cv2.ellipse(
        picture, ((centre.real, centre.imag), (right - left, bottom - top), 0), colour, line, cv2.LINE_AA
    )
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, max(0.3, side / 80)
    (width, height), _ = cv2.getTextSize(text, font, scale, line)
    x, y = round(centre.real - width / 2), round(centre.imag + height / 2)
    cv2.rectangle(picture, (x - line, y - height - line), (x + width + line, y + line), _INK, cv2.FILLED)
    cv2.putText(picture, text, (x, y), font, scale, colour, line, cv2.LINE_AA)
