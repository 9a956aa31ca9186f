"""What the box's small display shows of a snapshot."""

from companion.cues import Screen
from companion.games.core.waits import PLAIN_TIMER
from companion.table.feed import Snapshot


def screen_of(snapshot: Snapshot, address: str, wifi: str) -> Screen:
    """A game's view gives the `headline` and the `caption`, and a prompt takes their places."""
    view, status = snapshot.view, snapshot.status
    prompt = status["prompt"]
    trouble = status["flash"] or (status["reveal"] or {}).get("trouble")
    if (status["lifted"] or {}).get("heard"):
        trouble = "Lift the cup"
    if view["game"] is None:
        big = PLAIN_TIMER.headline if status["countdown"] else prompt["big"]
        return Screen(
            prompt["words"],
            big,
            trouble or (prompt["detail"] if prompt["big"] else wifi or prompt["detail"]),
            address,
        )
    return Screen(
        title=f"{view['turn']}, pot {view['pot']}" if view["turn"] else address,
        big=prompt["big"] or view.get("headline", ""),
        detail=trouble or prompt["detail"] or view.get("caption") or view["news"],
        prompt=prompt["words"],
        names=snapshot.names,
    )
