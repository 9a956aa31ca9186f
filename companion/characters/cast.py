"""The characters who can be seated: those that ship, and the host's own."""

from contextlib import suppress
from pathlib import Path

from companion.characters.character import Character, read_character
from companion.text import TextError

SHIPPED = Path(__file__).with_name("shipped")
MOST_FILES = 24


class Cast:
    """Reads every `.txt` file in the host's folder. One named like a shipped character takes its place.

    A file with a mistake is left out and named in `mistakes`. Any thread may read a cast.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._shipped = {each.kind: each for each in map(read_character, sorted(SHIPPED.glob("*.txt")))}
        self._files: dict[Path, tuple[int, int]] = {}
        self.characters, self.mistakes = dict(self._shipped), list[str]()
        self.refresh()

    def refresh(self) -> bool:
        """Reads the folder again if any file has changed, and says whether one has."""
        files = {path: _stamp(path) for path in sorted(self.folder.glob("[!.]*.[tT][xX][tT]"))}
        if files == self._files:
            return False
        characters = dict(self._shipped)
        mistakes = [f"Only the first {MOST_FILES} character files are read."] * (len(files) > MOST_FILES)
        for path in list(files)[:MOST_FILES]:
            try:
                character = read_character(path)
                characters[character.kind] = character
            except TextError as mistake:
                mistakes.append(str(mistake))
        self._files, self.characters, self.mistakes = files, characters, mistakes
        return True

    def __getitem__(self, kind: str) -> Character:
        """A seat whose file has gone is played on by a stranger with the usual habits."""
        return self.characters.get(kind) or Character(kind, "Stranger")


def _stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):  # reading it will say what is wrong
        facts = path.stat()
        return facts.st_ctime_ns, facts.st_size
    return 0, 0
