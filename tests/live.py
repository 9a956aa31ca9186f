"""A whole table in this process, with the real server, store and mock pins."""

from contextlib import contextmanager
from random import Random

from benchmarks.client import Client
from benchmarks.harness.hosted import hosted
from companion.config import Config
from companion.vision.pictures import jpeg
from hardware.cameras.demo import DemoCamera


def photo_of(dice):
    stage = DemoCamera(Random(0))
    stage.shake(dice)
    stage.lift()
    return jpeg(stage.picture())


class Live(Client):
    """The host's script, with the parts of the table to hand."""

    def __init__(self, parts, app, port, data):
        super().__init__(port, (data / "host.key").read_text())
        self.parts, self.table, self.app, self.data = parts, parts.table, app, data

    def stranger(self):
        return Client(self.port)

    def secret_for(self, role):
        return self.table.entrance.host_link if role == "host" else self.table.invite()

    def phone(self, role="player"):
        if role in ("player", "scorekeeper") and not self.table.phones.phones:
            self.phone("host")
        phone = self.stranger()
        assert phone.get(f"/enter/{self.secret_for(role)}").status == 302
        if role == "scorekeeper":
            self.table.make_scorekeeper(self.table.phones.phones[-1].number, True)
        return phone

    def until(self, wanted, seconds=20):
        """The first snapshot, from now on, of which `wanted` holds."""
        feed = self.table.feed
        snapshots = [feed.latest]
        while not any(map(wanted, snapshots)):
            snapshots = feed.after(snapshots[-1].number, seconds)
            assert snapshots, f"the table stayed at {feed.latest.view['phase']}: {feed.latest.status}"
        return next(filter(wanted, snapshots))


@contextmanager
def live_table(data, camera="stage", config=None, demo=True, sensors=None, microphone=None):
    """`camera` is "stage", None, or a function that opens one."""
    stage = DemoCamera(Random(0)) if camera == "stage" else None
    with hosted(
        data, config or Config(), (lambda: stage) if stage else camera, demo, stage, sensors, microphone
    ) as parts:
        yield Live(*parts, data)
