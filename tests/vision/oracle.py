"""A reader that looks the dice up in the film's script, to test the watcher apart from any model."""

from dataclasses import replace

import numpy as np

from benchmarks.vision.reveals_film import HEIGHT, WIDTH
from companion.vision import boxes
from companion.vision.reading import Die, Reading


def oracle_for(film):
    times, shoot = {}, film.picture

    def picture(at):
        shot = shoot(at)
        times[id(shot)] = at
        return shot

    film.picture = picture

    def read(part):
        """The part is a view of a shot, and where it begins in memory says where it lies."""
        row, column = divmod((part.ctypes.data - part.base.ctypes.data) // 3, WIDTH)
        whole, shift = read_script(film, times[id(part.base)]), -complex(column, row)
        dice = (replace(die, box=boxes.moved(die.box, shift)) for die in whole.dice)
        return Reading(tuple(dice), tuple(boxes.moved(box, shift) for box in whole.doubts))

    return read


def read_script(film, at):
    """A die that is partly covered is a doubt."""
    cast = [actor for actor in film.actors if actor.during[0] <= at < actor.during[1]]
    dice, doubts = [], []
    for die in (actor for actor in cast if actor.face):
        points = body(die, at)
        hidden = (points.real < 0) | (points.real >= WIDTH) | (points.imag < 0) | (points.imag >= HEIGHT)
        for actor in cast:
            if actor.layer > die.layer:
                hidden |= covers(actor, at, points)
        points = filmed(film, at, points)
        box = tuple(
            int(edge) for edge in (min(points.real), min(points.imag), max(points.real), max(points.imag))
        )
        if hidden.mean() < 0.1:
            dice.append(Die(die.face, 1.0, box, sure=True))
        elif hidden.mean() < 0.6:
            doubts.append(box)
    return Reading(tuple(dice), tuple(doubts))


def corner(actor, at):
    return actor.place(at) - complex(*actor.sprite.shape[1::-1]) / 2


def body(actor, at):
    rows, columns = np.nonzero(actor.sprite[..., 3] > 170)
    return columns + 1j * rows + corner(actor, at)


def covers(actor, at, points):
    local, (height, width) = points - corner(actor, at), actor.sprite.shape[:2]
    within = (local.real >= 0) & (local.real < width) & (local.imag >= 0) & (local.imag < height)
    alpha = actor.sprite[
        local.imag.astype(int).clip(0, height - 1), local.real.astype(int).clip(0, width - 1), 3
    ]
    return within & (alpha > 200)


def filmed(film, at, points):
    x, y, _ = film.lens.wobble.pose(at, WIDTH, HEIGHT) @ [points.real, points.imag, np.ones(len(points))]
    return x + 1j * y
