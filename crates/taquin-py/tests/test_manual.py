"""Runs every Python example of the manual, and the command that the package installs."""

import doctest
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import taquin

ROOT = Path(__file__).parents[3]
COMMAND = [sys.executable, "-m", "taquin"]


@pytest.mark.parametrize("page", ["python.md", "course.md", "cluster.md"])
def test_the_examples_of_a_page(page, tmp_path, monkeypatch):
    shutil.copy(ROOT / "crates/taquin-picture/tests/fixtures/numbers.png", tmp_path / "photo.jpg")
    monkeypatch.chdir(tmp_path)
    blocks, names = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL), {}
    assert blocks
    for block in blocks:
        if block.startswith(">>>"):
            examples = doctest.DocTestParser().get_doctest(block, names, page, None, 0)
            assert doctest.DocTestRunner().run(examples, clear_globs=False).failed == 0
            names = examples.globs
        else:
            Path("example.py").write_text(block, "utf-8")
            subprocess.run([sys.executable, "example.py"], check=True)


def test_the_packages_own_example():
    results = doctest.testmod(taquin)
    assert results.failed == 0 < results.attempted


@pytest.mark.parametrize(("board", "status"), [("1 2/0 3", 0), ("2 1/3 0", 1), ("1 1/3 0", 2)])
def test_the_command_gives_its_exit_status(board, status):
    done = subprocess.run([*COMMAND, "solve", "--json", board], capture_output=True, text=True, check=False)
    assert (done.returncode, '"status"' in done.stdout) == (status, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
def test_ctrl_c_ends_the_command_with_its_best_answer():
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    boards = ["1 2/0 3", taquin.scramble(size=6, seed=1)]
    arguments = [*COMMAND, "solve", "--json", "--optimal", "--memory", "64M", *boards]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c) as process:
        assert '"optimal"' in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert '"optimal"' not in process.stdout.read()
    assert process.returncode == 130
