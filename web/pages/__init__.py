"""The routes, one blueprint for each area."""

from web.pages import (
    api,
    board,
    camera,
    chronicle,
    doctor,
    host,
    joining,
    listening,
    loaded,
    rules,
    tab,
    wifi,
)

BLUEPRINTS = [
    module.blueprint
    for module in (api, board, camera, chronicle, doctor, host, joining, listening, loaded, rules, tab, wifi)
]
