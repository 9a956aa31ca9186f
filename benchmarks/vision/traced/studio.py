"""A table, a lamp and a camera in POV-Ray's language. The table is the plane y = 0."""

import colorsys
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from companion.vision.reading import Picture

WIDTH, HEIGHT = 512, 384
Range = tuple[float, float]


@dataclass(frozen=True)
class Scene:
    """Things on a table, and the truth about them. `reach` is how far from the middle they lie."""

    things: list[str]
    label: dict[str, object]
    reach: float
    tilt: float  # degrees between the camera and straight overhead
    dark: bool = False  # the table is nearly black
    glare: bool = False  # the lamp is mirrored in whatever lies flat


def colour(random: Random, hue: Range = (0, 1), saturation: Range = (0, 1), value: Range = (0.2, 0.9)) -> str:
    red, green, blue = colorsys.hsv_to_rgb(*(random.uniform(*each) % 1 for each in (hue, saturation, value)))
    return f"srgb <{red:.3f},{green:.3f},{blue:.3f}>"


def photographed(scene: Scene, random: Random) -> Picture:
    """Trace the scene, and add a lens's blur and a sensor's noise."""
    with TemporaryDirectory() as folder:
        Path(folder, "scene.pov").write_text("\n".join([_room(scene, random), *scene.things]))
        command = f"povray scene.pov +W{WIDTH} +H{HEIGHT} +A0.3 +R2 +WT1 -D".split()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        traced = np.asarray(cv2.imread(f"{folder}/scene.png"))
    noise = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(1, 4), traced.shape)
    blurred = cv2.GaussianBlur(traced, (0, 0), random.uniform(0.4, 0.9))
    return np.asarray((blurred + noise).clip(0, 255), np.uint8)


def _room(scene: Scene, random: Random) -> str:
    far, tilt = scene.reach * random.uniform(3.8, 4.1), math.radians(scene.tilt)
    up, back = far * math.cos(tilt), far * math.sin(tilt)
    lamp = (0, up, back) if scene.glare else (far * random.uniform(-1, 1), far, far * random.uniform(-1, 1))
    shade = far / 8
    return f"""#version 3.7; global_settings {{ assumed_gamma 1 max_trace_level 4 }}
camera {{ location <0,{up},{-back - 0.01}> look_at 0 right x*{WIDTH / HEIGHT} angle 40 }}
light_source {{ <{lamp[0]},{lamp[1]},{lamp[2]}> {colour(random, (0.05, 0.15), (0, 0.3), (0.8, 0.99))}
  area_light x*{shade}, z*{shade}, 3, 3 adaptive 0 jitter }}
light_source {{ <{-lamp[0] + far / 2},{far},{-far}> rgb 0.3 shadowless }}
sky_sphere {{ pigment {{ bozo scale 0.5 color_map {{ [0.3 rgb 0.1] [0.8 rgb 0.8] }} }} }}
plane {{ y, 0 {_table(scene.dark, random)} rotate y*{random.uniform(0, 360)} }}"""


def _table(dark: bool, random: Random) -> str:
    if not dark and random.random() < 0.5:
        pale, deep = (colour(random, (0.05, 0.1), (0.4, 0.7), value) for value in ((0.5, 0.8), (0.3, 0.5)))
        grain = f"wood turbulence 0.15 scale <1,1,14> translate y*9 color_map {{ [0.3 {pale}] [1 {deep}] }}"
        return f"pigment {{ {grain} }} finish {{ ambient 0.08 specular 0.08 }}"
    cloth = colour(random, saturation=(0, 0.8), value=(0.08, 0.18) if dark else (0.25, 0.9))
    return f"pigment {{ {cloth} }} normal {{ bumps 0.25 scale 0.07 }} finish {{ ambient 0.08 }}"
