"""Checks the built pieces: that they print, that they fit together, and that the camera sees the zone."""

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from manifold3d import Manifold, Mesh
from trimesh import Trimesh

from hardware.enclosure import optics
from hardware.enclosure.measures import Head, Rig

TOUCHING_MM3 = 2.0  # faces that rest on each other overlap by less, through rounding
SPARE_DEGREES = 2.0  # for a camera that sits a little askew
RIBBON_SLACK = 20.0
GLARE_SLACK = 30.0  # for the size of a bulb
LEAST_LUX = 100  # a dim living room, which is taken to be enough
_APERTURE = 3.0
_LIE_IN_THE_TRAY = ("coaster", "coaster_felt", "die", "pips")


class CaseCheck(NamedTuple):
    """The result of one check."""

    passed: bool
    words: str


def check_case(case: Rig, meshes: Mapping[str, Trimesh]) -> Iterator[CaseCheck]:
    yield from _check_pieces(case, meshes)
    for camera in optics.CAMERAS:
        yield _check_view(case, camera, optics.DIE_PIXELS)


def check_head(head: Head, meshes: Mapping[str, Trimesh]) -> Iterator[CaseCheck]:
    """Only a Module 3 has the pixels for a whole table."""
    yield from _check_pieces(head, meshes)
    yield _check_view(head, "Module 3", optics.TABLE_DIE_PIXELS)
    lux, clear = optics.dimmest_lux(head), optics.glare_clearance(head)
    yield CaseCheck(lux >= LEAST_LUX, f"the bulbs give the table at least {lux:.0f} lux")
    yield CaseCheck(clear >= GLARE_SLACK, f"their glare falls {clear:.0f} mm outside the table")


def _check_pieces(rig: Rig, meshes: Mapping[str, Trimesh]) -> Iterator[CaseCheck]:
    for piece in rig.pieces:
        if piece.printed:
            yield check_printable(piece.name, meshes[piece.name], rig.bed)
    placed = [
        (piece.name, solid(meshes[piece.name]).transform(np.array(place)[:3]))
        for piece in rig.pieces
        for place in piece.places
    ]
    yield _check_collisions(placed)
    yield _check_line_of_sight(rig, placed)
    yield _check_ribbon(rig)


def solid(mesh: Trimesh) -> Manifold:
    """Empty if the mesh is not watertight."""
    if not mesh.is_volume:
        return Manifold()
    return Manifold(Mesh(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32)))


def check_printable(name: str, mesh: Trimesh, bed: float) -> CaseCheck:
    faults = {
        "is not watertight": not mesh.is_volume,
        "falls apart": len(solid(mesh).decompose()) > 1,
        f"does not fit a {bed:g} mm printer": max(mesh.extents) > bed,
    }
    found = [fault for fault, present in faults.items() if present]
    size = " × ".join(f"{length:.0f}" for length in mesh.extents)
    return CaseCheck(not found, f"{name}, {size} mm, {' and '.join(found) or 'is one watertight solid'}")


def _check_collisions(placed: list[tuple[str, Manifold]]) -> CaseCheck:
    found = [f"{name} is not a solid" for name, shape in placed if shape.is_empty()]
    for (name, shape), (other_name, other) in itertools.combinations(placed, 2):
        if (shared := (shape ^ other).volume()) > TOUCHING_MM3:
            found.append(f"{name} and {other_name} share {shared:.0f} mm³")
    return CaseCheck(not found, "; ".join(found) or f"no two of the {len(placed)} pieces collide")


def _check_line_of_sight(rig: Rig, placed: list[tuple[str, Manifold]]) -> CaseCheck:
    aperture = [
        np.add(rig.lens, (x, y, -1)) for x in (-_APERTURE, _APERTURE) for y in (-_APERTURE, _APERTURE)
    ]
    sight = Manifold.hull_points(np.vstack([aperture, optics.zone_corners(rig)]))
    found = [
        name
        for name, shape in placed
        if name not in _LIE_IN_THE_TRAY and (shape ^ sight).volume() > TOUCHING_MM3
    ]
    return CaseCheck(not found, f"between the lens and the zone is {', '.join(found) or 'nothing'}")


def _check_view(rig: Rig, camera: str, die_pixels: int) -> CaseCheck:
    view = optics.view_of_zone(rig, optics.CAMERAS[camera])
    return CaseCheck(
        view.spare_degrees >= SPARE_DEGREES
        and view.die_pixels >= die_pixels
        and view.steepest_degrees <= optics.STEEPEST_VIEW,
        f"a {camera} sees the zone with {view.spare_degrees:.1f}° to spare, and a die at least "
        f"{view.die_pixels:.0f} pixels wide, from at most {view.steepest_degrees:.0f}° off the vertical",
    )


def _check_ribbon(rig: Rig) -> CaseCheck:
    needed = sum(itertools.starmap(math.dist, itertools.pairwise(rig.ribbon_route)))
    words = f"the camera's ribbon runs {needed:.0f} mm, and is {rig.ribbon_length:g} mm long"
    return CaseCheck(needed + RIBBON_SLACK <= rig.ribbon_length, words)
