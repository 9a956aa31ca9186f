"""The routes, one blueprint for each area."""

from web.pages import api, board, chronicle, host, joining, rules, tab

BLUEPRINTS = [module.blueprint for module in (api, board, chronicle, host, joining, rules, tab)]
