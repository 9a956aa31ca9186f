from pathlib import Path
from random import Random

import pytest

import web
from companion.characters.cast import MOST_FILES, Cast
from companion.characters.character import PORTRAITS, read_character
from companion.text import TextError

TOM = "# The landlord\nname: Old Tom\nbluffs: 40\n\ncall: {call}, my lad. That's 3:1 on, {player}.\n"


def written(folder, text, name="tom.txt", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def test_a_host_adds_a_character_with_one_file(tmp_path):
    cast = Cast(tmp_path)
    written(tmp_path, TOM, "Tom.TXT")
    assert cast.refresh()
    assert not cast.refresh()
    assert set(cast.characters) == {"cardsharp", "cutpurse", "merchant", "soldier", "tom"}
    tom = cast["tom"]
    assert (tom.name, tom.habits.bluffs, tom.habits.cheats) == ("Old Tom", 0.4, 0)
    said = tom.line("call", Random(), call="five-three", player="Ada")
    assert said == "Five-three, my lad. That's 3:1 on, Ada."
    assert tom.line("challenge", Random(), player="Ada") == "Dishonesty! Lift it, Ada."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TOM.replace("\n", "\r\n"), "utf-8-sig"),
        (TOM, "utf-16"),
        (TOM.replace("name: ", "  Name :\t").replace("40", "40 %  ").strip(), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text, encoding):
    assert read_character(written(tmp_path, text, encoding=encoding)) == read_character(
        written(tmp_path, TOM)
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("blufs: 40", '"blufs" is not a key; "bluffs" is'),
        ("bluffs: 50", '"bluffs" is given twice'),
        ("folds: often", "give a whole number from 0 to 100"),
        ("folds: 101", "give a whole number from 0 to 100"),
        ("He is old", "write a key, a colon and a value"),
        ("call: Beat that!", "put {call} in it"),
        ("challenge: Dishonesty!", "put {player} in it"),
        ("won: {dice}", "{dice} cannot be filled in"),
        ("call: {call} {call.__class__}", "cannot be filled in"),
        ("portrait: ../../host.key", "the portrait must be one of"),
        ("won: " + "ha " * 50, "longer than 120"),
        ("won: \x1b[2J", "control character"),
    ],
)
def test_a_mistake_is_named_by_its_line(tmp_path, line, cause):
    with pytest.raises(TextError) as mistake:
        read_character(written(tmp_path, TOM + line))
    assert str(mistake.value).startswith("tom.txt, line 6: ")
    assert cause in str(mistake.value)


def test_a_bad_file_leaves_the_others_in_the_cast(tmp_path):
    written(tmp_path, "bluffs: 40", "nobody.txt")
    written(tmp_path, TOM)
    cast = Cast(tmp_path)
    assert cast.mistakes == ['nobody.txt needs a line such as "name: Old Tom".']
    assert "tom" in cast.characters
    assert "nobody" not in cast.characters


def test_too_many_files_are_told(tmp_path):
    for number in range(MOST_FILES + 1):
        written(tmp_path, TOM, f"tom{number}.txt")
    assert Cast(tmp_path).mistakes == ["Only the first 24 character files are read."]


def test_a_players_name_is_never_taken_for_a_blank(tmp_path):
    tom = read_character(written(tmp_path, TOM))
    assert tom.line("call", Random(), call="two-one", player=r"{call} \1").endswith(r"on, {call} \1.")


def test_every_portrait_is_drawn():
    drawn = Path(web.__file__).parent.glob("static/portraits/*.svg")
    assert {path.stem for path in drawn} == set(PORTRAITS)
