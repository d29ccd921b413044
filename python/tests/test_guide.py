"""Runs the code of docs/own-puzzles.md. A block of text after a block of Python is what that prints."""

import json
import re
from pathlib import Path

import gridpuzzle as gp

GUIDE = (Path(__file__).parents[2] / "docs/own-puzzles.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", GUIDE, re.DOTALL | re.MULTILINE)


def test_the_python_prints_what_the_guide_shows_and_the_json_agrees(capsys):
    names = {}
    for (language, code), (following, text) in zip(BLOCKS, [*BLOCKS[1:], ("", "")], strict=True):
        if language == "python":
            exec(code, names)
            assert capsys.readouterr().out == (text if following == "text" else "")
    [by_hand] = [gp.load(json.loads(code)) for language, code in BLOCKS if language == "json"]
    assert gp.solve(by_hand) == gp.solve(names["grid"]) and gp.count(by_hand) == 1
