"""`companion download`: fetches the optional models once, checks them, and knows where they lie."""

import hashlib
import importlib.util
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from companion.files import home_folder

FOLDER_VARIABLE = "TAVERN_MODELS"


class DownloadError(Exception):
    """A model is missing or cannot be fetched. The message says what to do about it."""


@dataclass(frozen=True)
class OptionalModel:
    """A model on Hugging Face, fixed at one revision, and the libraries of the `extra` that runs it."""

    name: str
    title: str
    repository: str
    revision: str
    files: Mapping[str, str]  # each path in the repository, and its SHA-256
    converted: str  # the file that is made from the last of those, to run faster or in less memory
    extra: str
    libraries: tuple[str, ...]

    def paths(self, models: Path) -> list[Path]:
        """Where its files lie, in the order above, under the folder of all models."""
        return [models / self.name / file for file in (*self.files, self.converted)]

    def lack(self, models: Path) -> str | None:
        """What must be done before it can run, or None when it is ready."""
        if not self.has_libraries():
            return self.not_installed()
        if not all(path.is_file() for path in self.paths(models)):
            return f"{self.title} is not in {models}: fetch it with `companion download {self.name}`."
        return None

    def has_libraries(self) -> bool:
        return all(map(importlib.util.find_spec, self.libraries))

    def not_installed(self) -> str:
        return (
            f"{self.title} needs libraries that are not installed: run the installer again,"
            f' or `pip install ".[{self.extra}]"` in the project\'s folder.'
        )


HEARING = OptionalModel(
    name="hearing",
    title="The model for listening",
    repository="onnx-community/moonshine-tiny-ONNX",
    revision="a6da1241cd305dcd64eab1edbd615f2bb9aabb95",
    files={
        "tokenizer.json": "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
        "onnx/encoder_model_quantized.onnx": (
            "c6fc4b7bc5af75c0591fd157a1f3829b533d18e9769a888fd95a62e470dd4f4a"
        ),
        "onnx/decoder_model_merged_quantized.onnx": (
            "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367"
        ),
    },
    converted="decoder.onnx",
    extra="hearing",
    libraries=("onnxruntime", "onnx", "av", "huggingface_hub"),
)
_JOHN = "en/en_US/john/medium/en_US-john-medium.onnx"
VOICE = OptionalModel(
    name="voice",
    title="The natural voice",
    repository="rhasspy/piper-voices",
    revision="787e2bde51f316fdd6727dbe37b765f37c766413",
    files={
        f"{_JOHN}.json": "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
        _JOHN: "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    },
    converted="voice.onnx",
    extra="piper",
    libraries=("piper", "onnx", "huggingface_hub"),
)
MODELS = {model.name: model for model in (HEARING, VOICE)}


def default_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or home_folder() / "models")


def models_folder(configured: str = "") -> Path:
    """The folder that the configuration names, or else the default one."""
    return Path(configured).expanduser() if configured else default_folder()


def usable_models() -> list[str]:
    """Those whose libraries are installed. With none, the one for listening, whose error says what to do."""
    return [name for name, model in MODELS.items() if model.has_libraries()] or [HEARING.name]


def download(
    names: Iterable[str], models: Path, quiet: bool = False, tell: Callable[[str], None] = print
) -> None:
    """Fetch whatever is missing or damaged. With `quiet`, a model that was there already is not mentioned.

    One model's failure does not stop the next. Raises DownloadError at the end.
    """
    failures = []
    for model in (MODELS[name] for name in names):
        try:
            fetched = _complete(model, models, tell)
        except DownloadError as error:
            failures.append(str(error))
        except OSError as error:
            failures.append(f"{model.title} cannot be saved in {models}: {error.strerror}.")
        else:
            if fetched or not quiet:
                tell(f"{model.title} is checked and ready in {models / model.name}.")
    if failures:
        raise DownloadError("\n".join(failures))


def _complete(model: OptionalModel, models: Path, tell: Callable[[str], None]) -> bool:
    """Whether anything had to be fetched or made."""
    if not model.has_libraries():
        raise DownloadError(model.not_installed())
    folder = models / model.name
    wanted = [file for file, digest in model.files.items() if _digest(folder / file) != digest]
    if wanted:
        folder.mkdir(parents=True, exist_ok=True)
        tell(f"Fetching {model.repository} from Hugging Face.")
    for file in wanted:
        _fetch(model, file, folder)
    return _convert(model, models) or bool(wanted)


def _fetch(model: OptionalModel, file: str, folder: Path) -> None:
    """The client shows the progress, and gives a file its name only once it is whole."""
    from huggingface_hub import hf_hub_download

    (folder / file).unlink(missing_ok=True)
    try:
        hf_hub_download(model.repository, file, revision=model.revision, local_dir=folder)
    except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
        if isinstance(error, OSError) and error.filename:
            raise
        raise DownloadError(
            f"{model.title} could not be fetched from Hugging Face ({type(error).__name__}):"
            " check the internet connection and the free space, and run `companion download` again."
        ) from error
    if _digest(folder / file) != model.files[file]:
        (folder / file).unlink()
        raise DownloadError(f"{model.title} arrived damaged, in {file}: run `companion download` again.")


def _convert(model: OptionalModel, models: Path) -> bool:
    """Make the converted file, unless it still matches the checksum that was noted beside it."""
    *_, published, converted = model.paths(models)
    noted = converted.with_suffix(".sha256")
    if noted.is_file() and noted.read_text() == _digest(converted):
        return False
    from companion.downloads.conversion import CONVERSIONS

    unfinished = converted.with_suffix(".unfinished")
    CONVERSIONS[model.name](published, unfinished)
    noted.write_text(str(_digest(unfinished)))
    unfinished.replace(converted)
    return True


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
