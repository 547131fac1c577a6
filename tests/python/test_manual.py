import re
import shutil
from pathlib import Path

import pytest

from conftest import ROOT


def test_the_programs_print_what_the_page_says(
    hamlet: Path,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    page = (ROOT / "docs/python.md").read_text()
    programs = re.findall(r"^```python\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    shutil.copy(hamlet.parent / "hut.obj", tmp_path)
    monkeypatch.chdir(tmp_path)
    for program in programs:
        exec(program, {})
    assert len(programs) == 2 and f"```text\n{capsys.readouterr().out}```" in page
