import pytest

from companion.access.phones import host_key
from companion.access.throttle import TooOften
from companion.games.core.errors import Refused


def test_the_key_is_private_lasts_and_is_made_again_if_a_cut_emptied_it(tmp_path):
    key = host_key(tmp_path)
    assert (host_key(tmp_path), (tmp_path / "host.key").stat().st_mode & 0o777) == (key, 0o600)
    (tmp_path / "host.key").write_text("")
    assert len(host_key(tmp_path)) == len(key)


def test_invitations_and_codes_run_out(bench):
    secret, cookie = bench.door.invite(), bench.door.ask("a")
    assert bench.wait(121).door.code_of(cookie) is None
    assert bench.door.phone(bench.door.enter(secret, "", "a"))
    with pytest.raises(Refused, match="run out"):
        bench.wait(180).door.enter(secret, "", "b")


def test_guessing_invitations_is_throttled_for_the_guesser_alone(bench):
    for _ in range(5):
        with pytest.raises(Refused):
            bench.door.enter("guess", "", "stranger")
    with pytest.raises(TooOften):
        bench.door.enter(bench.door.invite(), "", "stranger")
    assert bench.door.enter(bench.door.invite(), "", "friend")


def test_a_locked_table_takes_only_the_hosts_link(bench):
    secret = bench.door.invite()
    bench.door.lock(True)
    door = bench.restart().door
    for way_in in (lambda: door.ask("a"), door.invite, lambda: door.enter(secret, "", "a")):
        with pytest.raises(Refused, match="locked"):
            way_in()
    assert door.phone(door.enter(door.host_link, "", "a")).role == "host"


def test_a_removed_phone_cannot_come_back_with_the_invitation_that_it_kept(bench):
    secret = bench.door.invite()
    cookie = bench.door.enter(secret, "", "a")
    bench.door.remove(bench.door.phone(cookie).number)
    with pytest.raises(Refused):
        bench.door.enter(secret, cookie, "a")
    assert bench.restart().door.phone(cookie) is None


def test_one_address_cannot_crowd_the_door(bench):
    friend = bench.door.ask("friend")
    for _ in range(40):
        bench.door.ask("stranger")
    assert (len(bench.door.asking()), bool(bench.door.code_of(friend))) == (4, True)


def test_a_phone_keeps_its_seat_through_a_rename_and_a_restart(bench):
    cookie = bench.start().door.enter(bench.door.host_link, "", "a")
    bench.door.sit(bench.door.phone(cookie), "Cora")
    assert (
        bench.do("rename", player="Cora", to="Coralie").restart().door.phone(cookie).label
        == "Coralie's phone"
    )
