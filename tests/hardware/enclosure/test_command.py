import pytest
from click.testing import CliRunner

from hardware.enclosure.__main__ import main


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("tube", "MEASURE=VALUE"),
        ("toob=25", "no measure named toob"),
        ("tube=25", "openscad is not installed"),
    ],
)
def test_what_cannot_be_built_is_refused_in_a_sentence(programs, tmp_path, change, complaint):
    done = CliRunner().invoke(main, [change, "--to", str(tmp_path)])
    assert done.exit_code
    assert complaint in done.output
