"""Rounded boxes and discs, seen by marching rays along their distance fields.

A solid stands at the origin with z up, and a die is 2 units wide. Arrays of vectors are 3 × n.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from training.render.chance import Array, floats
from training.render.sprite import Sprite, hull

MARCH_STEPS = 14
TOUCH = 0.012


@dataclass(frozen=True)
class Solid:
    """A box or a disc with rounded edges. `half` is half its width, depth and height."""

    half: tuple[float, float, float] = (1, 1, 1)
    rounding: float = 0.15
    ball: float = 99  # radius of the ball that cuts its corners off
    disc: bool = False

    def distance(self, points: Array) -> Array:
        reach = np.abs(points)
        if self.disc:
            reach = np.stack([length(points[:2]), np.zeros_like(reach[0]), reach[2]])
        beyond = np.maximum(reach - (column(self.half) - self.rounding), 0)
        return floats(np.maximum(length(beyond) - self.rounding, length(points) - self.ball))

    def normals(self, points: Array) -> Array:
        steps = np.eye(3, dtype=np.float32)[:, :, None] * 0.02
        return unit(np.stack([self.distance(points + step) - self.distance(points - step) for step in steps]))

    def meet(self, camera: Array, rays: Array) -> tuple[Array, Array]:
        """Where each ray meets the solid, and whether it does."""
        return _march(self, camera, rays)


@dataclass(frozen=True)
class View:
    """Where the camera and the lamp are. Angles are in degrees."""

    tilt: float = 0
    spin: float = 0
    detail: float = 26  # pixels to a unit
    distance: float = 30
    lamp_bearing: float = 135  # anticlockwise from the picture's right
    lamp_height: float = 55

    @property
    def axes(self) -> Array:
        """Rows: the picture's right, the picture's down, and towards the camera."""
        sine, cosine = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        across, along = math.cos(math.radians(self.spin)), math.sin(math.radians(self.spin))
        upright = floats([[1, 0, 0], [0, -cosine, -sine], [0, -sine, cosine]])
        return floats(upright @ floats([[across, along, 0], [-along, across, 0], [0, 0, 1]]))

    @property
    def lamp(self) -> Array:
        bearing, height = math.radians(self.lamp_bearing + self.spin), math.radians(self.lamp_height)
        level = math.cos(height)
        return floats([math.cos(bearing) * level, math.sin(bearing) * level, math.sin(height)])

    def project(self, points: Array) -> Array:
        """Pixels from the solid's centre, n × 2."""
        seen = self.axes @ points
        return floats((seen[:2] * (self.detail * self.distance / (self.distance - seen[2]))).T)


@dataclass(frozen=True)
class Surface:
    """What the camera sees of a solid: one entry for each pixel of `mask`."""

    points: Array
    normals: Array
    rays: Array
    mask: Array
    corner: Array  # where the mask starts, in pixels from the solid's centre


def column(values: object) -> Array:
    return floats(values)[:, None]


def length(vectors: Array) -> Array:
    return floats(np.sqrt((vectors * vectors).sum(0)))


def unit(vectors: Array) -> Array:
    return floats(vectors / (length(vectors) + 1e-9))


def trace(solid: Solid, view: View) -> Surface:
    corners = view.project(floats(np.mgrid[-1:2:2, -1:2:2, -1:2:2].reshape(3, -1)) * column(solid.half))
    low, high = np.floor(corners.min(0)) - 1, np.ceil(corners.max(0)) + 2
    down, right = floats(np.mgrid[low[1] : high[1], low[0] : high[0]]) / view.detail
    aims = np.stack([right.ravel(), down.ravel(), np.full(right.size, -view.distance, np.float32)])
    rays = unit(view.axes.T @ aims) + 1e-7
    points, hit = solid.meet(column(view.axes[2]) * view.distance, rays)
    mask = hit.reshape(right.shape)
    x, y, width, height = cv2.boundingRect(mask.astype(np.uint8))
    points, rays = points.compress(hit, 1), rays.compress(hit, 1)
    tight = np.pad(mask[y : y + height, x : x + width], 1)
    return Surface(points, solid.normals(points), rays, tight, low + floats((x - 1, y - 1)))


def _march(solid: Solid, camera: Array, rays: Array) -> tuple[Array, Array]:
    """Rays start on the bounding box, so those that meet a flat face have already arrived."""
    walls = np.sign(rays) * column(solid.half)
    enters, leaves = ((-walls - camera) / rays).max(0), ((walls - camera) / rays).min(0)
    points = camera + rays * enters
    gaps = solid.distance(points)
    moving = np.flatnonzero((gaps > TOUCH) & (enters < leaves))
    near, heading, gap = points.take(moving, 1), rays.take(moving, 1), gaps[moving]
    for _ in range(MARCH_STEPS):
        near += heading * gap
        gap = solid.distance(near)
    points[:, moving], gaps[moving] = near, gap
    return points, gaps <= TOUCH


def cut_out(solid: Solid, view: View, surface: Surface, colours: Array, alpha: Array | float = 1) -> Sprite:
    """Make a sprite of a surface whose `colours` are in linear light."""
    shown = np.ones((4, colours.shape[1]), np.float32)
    shown[:3] = np.sqrt(colours.clip(0, 1))
    pixels = np.zeros((*surface.mask.shape, 4), np.uint8)
    pixels[surface.mask] = (shown * (255 * alpha)).T
    rim = hull(np.argwhere(surface.mask)[:, ::-1])
    return Sprite(cv2.GaussianBlur(pixels, (3, 3), 0.5), rim, *_shadows(solid, view, surface), tilt=view.tilt)


def _shadows(solid: Solid, view: View, surface: Surface) -> tuple[Array, Array]:
    """The cast shadow and the foot. Every solid is symmetric, so its hidden half mirrors the seen one."""
    seen = surface.points[:, ::7]
    points = np.hstack([seen, -seen])
    heights = points[2] + solid.half[2]
    cast = points - column(view.lamp / view.lamp[2]) * heights
    foot = points - column((0, 0, 1)) * heights
    return hull(view.project(cast) - surface.corner), hull(view.project(foot) - surface.corner)
