import json
import signal
import subprocess
import sys

import pytest

import gridpuzzle as gp

COMMAND = [sys.executable, "-m", "gridpuzzle"]


def run(folder, *args):
    return subprocess.run([*COMMAND, *args], cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("option", ["-m pack.mine", "-mpack.mine", "--module=pack.mine", "--module pack/mine.py"])
def test_a_module_is_solved(tmp_path, option):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/mine.py").write_text("import gridpuzzle\nprint('hi')\ng = gridpuzzle.Futoshiki(2)\ng[0, 0] = 2\n")
    result = run(tmp_path, *option.split(), "--format", "line")
    assert (result.returncode, result.stdout) == (0, "2112\n")


def test_a_subcommand_takes_a_module_too(tmp_path):
    (tmp_path / "mine.py").write_text("import gridpuzzle\ng = gridpuzzle.example('kakuro')\n")
    assert json.loads(run(tmp_path, "convert", "-m", "mine").stdout) == gp.example("kakuro").to_dict()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "No module named 'mine'"),
        ("h = 1", "does not define `g`"),
        ("g = 1", "not a gridpuzzle.Grid"),
        ("1 / 0", 'mine.py", line 1'),
        ("import gridpuzzle\ng = gridpuzzle.Sudoku()\ng[0, 0] = 10", "r1c1 holds 10"),
    ],
)
def test_a_bad_module_is_bad_input(tmp_path, source, cause):
    if source:
        (tmp_path / "mine.py").write_text(source)
    result = run(tmp_path, "-m", "mine")
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr


def test_it_is_the_same_program(tmp_path, line):
    assert run(tmp_path, "--version").stdout == f"gridpuzzle {gp.__version__}\n"
    assert run(tmp_path, "--str", "88" + line[2:]).returncode == 1
    assert run(tmp_path, "-m").returncode == 2


def test_ctrl_c_ends_it_quietly():
    args = [*COMMAND, "--str", "." * 81, "--max-solutions", "-1"]
    with subprocess.Popen(args, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        _, errors = child.communicate(timeout=120)
    assert child.returncode == -signal.SIGINT and b"Traceback" not in errors
