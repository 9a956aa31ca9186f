import pytest

from companion.store.database import NotStored
from companion.store.evidence import Pictures


def fill(bench):
    """SQLite's own disk-full error, for the next command however small."""
    db = bench.store.db
    db.run("CREATE TABLE ballast (weight BLOB)")
    db.run("CREATE TRIGGER heavy AFTER INSERT ON log BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END")
    db.run("PRAGMA max_page_count = 1")


def make_read_only(bench):
    bench.store.db.run("PRAGMA query_only = ON")


@pytest.mark.parametrize(("spoil", "why"), [(fill, "disk is full"), (make_read_only, "disk is read-only")])
def test_nothing_changes_and_the_fault_shows_until_the_disk_is_well(bench, spoil, why):
    before = bench.start().do("call", said="53").view
    spoil(bench)
    bench.sounds()
    for do in ("fold", "undo"):
        with pytest.raises(NotStored, match=why):
            bench.do(do)
    assert (bench.press("out").view, bench.sounds(), why in bench["faults"]["disk"]) == (
        before,
        ["refusal"],
        True,
    )
    bench.store.db.run("PRAGMA query_only = OFF")
    bench.store.db.run("PRAGMA max_page_count = 99999")
    assert (bench.do("fold")["faults"], bench["seq"]) == ({}, before["seq"] + 1)


def test_the_bell_is_already_with_the_box_when_the_disk_fills(bench):
    robbery = bench.start("twelve_coins").do("rob").cues[-1]
    fill(bench)
    bench.sounds()
    assert robbery.countdown.bell_at == bench.now + 7.5
    assert (bench.wait(9).sounds(), bench["paused"]) == (["refusal"], True)  # nothing hushed it


def test_pictures_go_first(bench):
    bench.start().store.pictures.save(1, b"marked", b"plain")
    fill(bench)
    with pytest.raises(NotStored):
        bench.do("fold")
    assert bench.store.pictures.all() == []


@pytest.mark.parametrize("cap", [{"most_verdicts": 3}, {"most_bytes": 60}])
def test_pictures_have_a_cap_and_the_oldest_go(tmp_path, cap):
    names = [Pictures(tmp_path, **cap).save(seq, b"m" * 10, b"p" * 10) for seq in range(5)]
    assert [bool(Pictures(tmp_path).path(name)) for name in names] == [False, False, True, True, True]


def test_a_verdict_does_not_need_its_picture(bench):
    (bench.folder / "evidence").write_text("in the way")
    bench.start().do("call", said="53").do("challenge").camera.see(5, 2)
    assert (bench.out, bench["evidence"]["picture"]) == (["Ada"], None)
