import pytest

from companion.access.entrance import host_key
from companion.access.throttle import TooOften
from companion.games.core.errors import Refused


def test_the_key_is_private_lasts_and_is_made_again_if_a_cut_emptied_it(tmp_path):
    key = host_key(tmp_path)
    assert (host_key(tmp_path), (tmp_path / "host.key").stat().st_mode & 0o777) == (key, 0o600)
    (tmp_path / "host.key").write_text("")
    assert len(host_key(tmp_path)) == len(key)


def test_invitations_and_codes_run_out(bench):
    secret, cookie = bench.table.invite(), bench.table.ask_in("a")
    assert bench.wait(121).table.entrance.code_of(cookie) is None
    assert bench.phones.phone(bench.table.enter(secret, "", "a"))
    with pytest.raises(Refused, match="run out"):
        bench.wait(180).table.enter(secret, "", "b")


def test_guessing_invitations_is_throttled_for_the_guesser_alone(bench):
    for _ in range(5):
        with pytest.raises(Refused):
            bench.table.enter("guess", "", "stranger")
    with pytest.raises(TooOften):
        bench.table.enter(bench.table.invite(), "", "stranger")
    assert bench.table.enter(bench.table.invite(), "", "friend")


def test_a_locked_table_takes_only_the_hosts_link(bench):
    secret = bench.table.invite()
    bench.table.lock(True)
    table = bench.restart().table
    for way_in in (lambda: table.ask_in("a"), table.invite, lambda: table.enter(secret, "", "a")):
        with pytest.raises(Refused, match="locked"):
            way_in()
    assert table.phones.phone(table.enter(table.entrance.host_link, "", "a")).role == "host"


def test_a_removed_phone_cannot_come_back_with_the_invitation_that_it_kept(bench):
    secret = bench.table.invite()
    cookie = bench.table.enter(secret, "", "a")
    bench.table.remove_phone(bench.phones.phone(cookie).number)
    with pytest.raises(Refused):
        bench.table.enter(secret, cookie, "a")
    assert bench.restart().phones.phone(cookie) is None


def test_one_address_cannot_crowd_the_door(bench):
    friend = bench.table.ask_in("friend")
    for _ in range(40):
        bench.table.ask_in("stranger")
    assert (len(bench.table.entrance.asking()), bool(bench.table.entrance.code_of(friend))) == (4, True)


def test_a_phone_keeps_its_seat_through_a_rename_and_a_restart(bench):
    cookie = bench.start().table.enter(bench.table.entrance.host_link, "", "a")
    bench.table.sit(bench.phones.phone(cookie), "Cora")
    assert (
        bench.do("rename", player="Cora", to="Coralie").restart().phones.phone(cookie).label
        == "Coralie's phone"
    )
