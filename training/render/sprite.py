"""A rendered thing, cut out, with the outline of the shadow that it casts."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from training.render.chance import Array, floats


def _no_points() -> Array:
    return np.zeros((0, 2), np.float32)


@dataclass(frozen=True)
class Sprite:
    """Points are (x, y) in the sprite's pixels, and may lie outside it."""

    pixels: Array  # blue, green, red and alpha, 8 bits each, the colours multiplied by alpha
    outline: Array
    shadow: Array  # convex outline of the cast shadow
    foot: Array  # convex outline of where it stands on the table
    face: int = 0  # 0 for anything but a die with pips
    tilt: float = 0  # degrees between the camera and straight overhead
    top: Array = field(default_factory=_no_points)  # spread over a die's top face
    decoys: Array = field(default_factory=_no_points)  # centres of parts that look like a die
    numeral: bool = False  # it is a die with numerals
    logo: bool = False  # its top shows an emblem, which may stand for a one or a six

    @property
    def width(self) -> float:
        """The longer side of the box around it."""
        return float(max(self.pixels.shape[:2]) - 2)

    def stretched(self, across: float) -> "Sprite":
        """Made wider or narrower, as at the edge of a wide lens or in a resized photo."""
        height, width = self.pixels.shape[:2]
        pixels = cv2.resize(self.pixels, (round(width * across), height))
        scale = floats((pixels.shape[1] / width, 1))
        return replace(
            self,
            pixels=pixels,
            outline=self.outline * scale,
            shadow=self.shadow * scale,
            foot=self.foot * scale,
            top=self.top * scale,
            decoys=self.decoys * scale,
        )

    def with_shadow(self, darkness: float = 0.45, softness: float = 0.05) -> Array:
        """A square BGRA picture with plain alpha, the thing in its middle and the shadow beneath."""
        height, width = self.pixels.shape[:2]
        reach = np.abs(self.shadow - (width / 2, height / 2)).max()
        side = 2 * int(max(reach, self.width / 2) + 3 * softness * self.width + 2)
        left, top = (side - width) // 2, (side - height) // 2
        body = np.zeros((side, side, 4), np.float32)
        body[top : top + height, left : left + width] = self.pixels / 255
        shade = darkness * soft_shape(self.shadow + floats((left, top)), (side, side), softness * self.width)
        alpha = body[..., 3] + shade * (1 - body[..., 3])
        colours = body[..., :3] / np.maximum(alpha, 1e-3)[..., None]
        return np.asarray((np.dstack([colours, alpha]).clip(0, 1) * 255).round(), np.uint8)


def soft_shape(outline: Array, shape: tuple[int, int], blur: float) -> Array:
    """A convex outline filled with ones, and blurred."""
    mask = np.zeros(shape, np.uint8)
    cv2.fillConvexPoly(mask, (outline * 16).astype(np.int32), (255,), cv2.LINE_AA, 4)
    span = int(blur * 2.4) | 1
    return floats(cv2.blur(cv2.blur(mask, (span, span)), (span, span))) / 255


def hull(points: Array) -> Array:
    return floats(cv2.convexHull(np.ascontiguousarray(points, np.float32))[:, 0])
