"""The routes, one blueprint for each area."""

from web.pages import (
    api,
    board,
    camera,
    characters,
    chronicle,
    doctor,
    host,
    joining,
    lend,
    listening,
    loaded,
    rules,
    tab,
    wifi,
)

_AREAS = (
    api,
    board,
    camera,
    characters,
    chronicle,
    doctor,
    host,
    joining,
    lend,
    listening,
    loaded,
    rules,
    tab,
    wifi,
)
BLUEPRINTS = [area.blueprint for area in _AREAS]
