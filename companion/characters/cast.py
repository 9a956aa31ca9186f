"""The characters who can be seated: those that ship, and the host's own."""

from pathlib import Path

from companion.characters.character import Character, read_character
from companion.games.core.errors import require
from companion.text import TextError

SHIPPED = Path(__file__).with_name("shipped")
MOST_FILES = 24


class Cast:
    """Reads every `.txt` file in the host's folder. One named like a shipped character takes its place.

    A file with a mistake is left out and named in `mistakes`. Any thread may read a cast, and `reread` it.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._shipped = {each.kind: each for each in map(read_character, sorted(SHIPPED.glob("*.txt")))}
        self.reread()

    def reread(self) -> None:
        characters, mistakes = dict(self._shipped), []
        files = sorted(self.folder.glob("[!.]*.[tT][xX][tT]"))
        if len(files) > MOST_FILES:
            mistakes.append(f"Only the first {MOST_FILES} character files are read.")
        for path in files[:MOST_FILES]:
            try:
                character = read_character(path)
                characters[character.kind] = character
            except TextError as mistake:
                mistakes.append(str(mistake))
        self.characters, self.mistakes = characters, mistakes

    def require(self, kind: str) -> None:
        """Raises Refused unless this kind can be seated."""
        if kind not in self.characters:
            self.reread()
        known = ", ".join(self.characters)
        require(kind in self.characters, f"There is no character {kind!a:.40}: choose from {known}.")

    def __getitem__(self, kind: str) -> Character:
        """A seat whose file has gone is played on by a stranger with the usual habits."""
        return self.characters.get(kind) or Character(kind, "Stranger")
