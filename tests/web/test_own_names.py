"""The names by which the box may be opened."""

from companion.config import Config
from tests.live import live_table


def test_a_routers_name_is_refused_until_the_key_that_the_refusal_names_lists_it(tmp_path):
    by_name = {"Host": "Tavern.Fritz.Box:8000"}
    with live_table(tmp_path, camera=None) as live:
        refusal = live.get("/api/state", by_name)
        assert refusal.status == 403
        assert "tavern.fritz.box, list it under `names`" in refusal.json["error"]
    with live_table(tmp_path, camera=None, config=Config(names=["tavern.fritz.box"])) as live:
        assert live.get("/api/state", by_name).status == 200
        assert live.get("/api/state", {"Host": "other.fritz.box"}).status == 403
