"""The routes, one blueprint for each area."""

from web.pages import api, board, chronicle, doctor, host, joining, rules, tab, wifi

BLUEPRINTS = [module.blueprint for module in (api, board, chronicle, doctor, host, joining, rules, tab, wifi)]
