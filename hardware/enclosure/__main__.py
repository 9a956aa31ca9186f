"""`./run enclosure`: builds the case's STL files, checks them, and draws its templates and pictures."""

from pathlib import Path

import click
import trimesh

from hardware.enclosure import openscad, pictures, ready_made
from hardware.enclosure.checks import check_case, check_head
from hardware.enclosure.templates import templates

ROOT = Path(__file__).parents[2]


@click.command()
@click.argument("changes", nargs=-1, metavar="[MEASURE=VALUE]...")
@click.option("--to", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "build" / "enclosure")
@click.option("--manual", is_flag=True, help="Also renew the ready-made files, and the sheets in docs/box.")
def main(changes: tuple[str, ...], to: Path, manual: bool) -> None:
    """Builds the case. A change replaces a measure of scad/measures.scad, as in board=zero or tube=25.4."""
    if manual and changes:
        raise click.UsageError("The ready-made files have the default measures: give --manual no changes.")
    try:
        build(dict(map(_parse_change, changes)), to, ROOT / "docs" / "box" if manual else to)
        if manual:
            ready_made.renew(to)
    except (openscad.DesignError, OSError) as error:
        raise click.ClickException(str(error)) from None


def build(changes: dict[str, str], folder: Path, sheets: Path) -> None:
    """Pieces to print go in `folder`, and the shapes of bought ones in its `bought` folder."""
    (folder / "bought").mkdir(parents=True, exist_ok=True)
    measures, meshes = openscad.read_measures(changes, folder), {}
    with click.progressbar([*measures.pieces, *measures.head.pieces], label="Building") as pieces:
        for piece in pieces:
            path = (folder if piece.printed else folder / "bought") / f"{piece.name}.stl"
            openscad.export(piece.name, changes, path)
            meshes[piece.name] = trimesh.load_mesh(path)
    checks = [*check_case(measures, meshes), *check_head(measures.head, meshes)]
    for check in checks:
        click.echo(f"{'ok   ' if check.passed else 'FAULT'} {check.words}")
    if not all(check.passed for check in checks):
        raise openscad.DesignError("With these measures, the case fails its checks.")
    for name, sheet in templates(measures).items():
        (sheets / name).write_text(sheet, encoding="utf-8")
    for name, shot in (pictures.SHOTS | {"head": pictures.HEAD_SHOT}).items():
        pictures.render(shot, measures, meshes).save(sheets / f"{name}.webp", quality=88)
    click.echo(f"The STL files are in {folder}. The base is {measures.base[0]:g} × {measures.base[1]:g} mm.")


def _parse_change(change: str) -> tuple[str, str]:
    name, _, value = change.partition("=")
    if not value:
        raise click.BadParameter(f"{change} is not of the form MEASURE=VALUE.")
    return name, f'"{value}"' if value.isalpha() else value


if __name__ == "__main__":
    main()
