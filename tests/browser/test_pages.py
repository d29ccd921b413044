"""The HTML and SVG output in a real browser. `.ci/browser` runs this, with the binary's path in GRIDPUZZLE."""

import functools
import itertools
import json
import os
import re
import subprocess

import pytest

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
EXAMPLES = "s a f kenken hidato numbrix kakuro slitherlink map colouredsudoku towers diagonallatinsquare".split()  # noqa: SIM905
EXAMPLES += ["hitori", "masyu", "nurikabe", "nonogram", "akari", "slant", "easyasabc", "yajilin", "hashi", "galaxies"]


@functools.cache
def gridpuzzle(*args, given=""):
    result = subprocess.run([os.environ["GRIDPUZZLE"], *args], input=given, capture_output=True, text=True, timeout=120)
    assert result.returncode in (0, 1), result.stderr
    return result.stdout


def steps_of(example):
    return json.loads(gridpuzzle("explain", "-e", example, "--format", "json"))["steps"]


@pytest.fixture
def show(browser, tmp_path):
    """Opens what a command prints. The page must raise no error and load nothing but itself."""
    faults, pages = [], []

    def open_page(*args, given="", device=DESKTOP):
        path = tmp_path / f"{len(pages)}.{args[args.index('--format') + 1]}"
        path.write_text(gridpuzzle(*args, given=given), encoding="utf-8")
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda request: request.url.split("#")[0] == path.as_uri() or faults.append(request))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def heading(page):
    return page.inner_text(".account h2")


def drawn(page, selector):
    return page.locator(f".board {selector}").count()


def test_keys_buttons_and_the_slider_step_through(show):
    steps, page = steps_of("f"), show("explain", "-e", "f", "--format", "html")
    page.keyboard.press("ArrowLeft")
    assert heading(page) == "Start"
    page.keyboard.press("ArrowRight")
    page.click("button:text('Next')")
    assert heading(page) == f"Step 2 of {len(steps)}: {steps[1]['technique']}"
    assert steps[1]["reason"] in page.inner_text(".account")
    page.click("button:text('Back')")
    assert heading(page).startswith("Step 1 of")
    page.fill("input", "7")
    page.keyboard.press("ArrowRight")
    assert heading(page).startswith("Step 8 of")
    page.keyboard.press("End")
    assert "unique" in page.inner_text(".account")
    page.keyboard.press("Home")
    assert (heading(page), drawn(page, ".found")) == ("Start", 0)


def test_a_chain_shows_its_cells_links_and_removals_by_shape(show):
    steps, page = steps_of("t"), show("explain", "-e", "t", "--format", "html")
    number, step = next(
        (number, step)
        for number, step in enumerate(steps, 1)
        if step["technique"] in ("aic", "x-chain", "xy-chain", "forcing-chain")
    )
    page.fill("input", str(number))
    strong = sum(link["strong"] for link in step["links"])
    assert (drawn(page, ".strong"), drawn(page, ".weak")) == (strong, len(step["links"]) - strong)
    assert (drawn(page, ".pattern"), drawn(page, ".removed")) == (len(step["cells"]), len(step["eliminations"]))
    dashes = "link => getComputedStyle(link).strokeDasharray"
    assert page.eval_on_selector(".board .strong", dashes) == "none" != page.eval_on_selector(".board .weak", dashes)

    # The cross lies on the right digit, in the right cell, and the words say the same.
    cell, value = step["eliminations"][0]["cell"], step["eliminations"][0]["value"]
    crossed = page.eval_on_selector(
        ".board .removed",
        """cross => {
            const box = cross.getBBox(), [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            const near = text => Math.hypot(text.getAttribute("x") - x, text.getAttribute("y") - y) < 8;
            return [`r${Math.ceil(y / 60)}c${Math.ceil(x / 60)}`, [...document.querySelectorAll(".candidate")]
                .filter(near).map(text => text.textContent)];
        }""",
    )
    assert crossed == [cell, [str(value)]] and f"{cell} ≠ {value}" in page.inner_text(".account")
    before = drawn(page, ".candidate")
    page.keyboard.press("ArrowRight")
    assert drawn(page, ".candidate") == before - len(step["eliminations"])


# Each mark of the current move, as its unknown's name, the label that is drawn inside it and whether it is true.
CURRENT_MARKS = """() => [...document.querySelectorAll(".board .current circle")].map(circle => {
    const [x, y] = [circle.cx.baseVal.value, circle.cy.baseVal.value];
    const nearest = (all, place) => all.reduce((a, b) => (place(b) < place(a) ? b : a));
    const rise = text => 0.36 * text.getAttribute("font-size");
    const middle = text => [text.getAttribute("x") - x, text.getAttribute("y") - rise(text) - y];
    const label = nearest([...document.querySelectorAll(".candidate")], text => Math.hypot(...middle(text)));
    const unknown = nearest(walks[0].board.unknowns, it => Math.hypot(it.x - x, it.y - y));
    return [unknown.name, label.textContent, circle.classList.contains("true")];
})"""


@pytest.mark.parametrize(
    ("example", "techniques"),
    [("slitherlink", "forcing-net"), ("hidato", "forcing-net"), ("t", "forcing-net,aic,x-chain,forcing-chain")],
)
def test_the_picture_of_a_working_says_what_its_words_say(show, example, techniques):
    command = ["explain", "-e", example, "--profile", "rules-only", "--enable", techniques, "--disable", "dead-end"]
    steps = json.loads(gridpuzzle(*command, "--format", "json"))["steps"]
    page, checked = show(*command, "--format", "html"), 0
    for number in [number for number, step in enumerate(steps, 1) if step["links"]][:4]:
        page.fill("input", str(number))
        for _ in range(min(page.evaluate("walks[0].moves.length"), 12)):
            page.keyboard.press("ArrowDown")
            words = page.inner_text(".working mark")
            if " more" in words or "one of" in words:
                continue
            for name, label, holds in page.evaluate(CURRENT_MARKS):
                said = rf"{name}(=| is ){label}\b" if holds else rf"{name}<>(\d+,)*{label}\b"
                listed = rf"{name}\b[^ ]* (are|is) {label}\b" if holds else rf"{name}\b[^ ]*<>{label}\b"
                assert re.search(said, words) or re.search(listed, words), (name, label, holds, words)
                checked += 1
    assert checked > 8


def test_a_long_working_wraps_and_its_place_survives_a_reload(show):
    steps, page = steps_of("t"), show("explain", "-e", "t", "--format", "html", device=PHONE)
    number = max(range(len(steps)), key=lambda at: max(map(len, steps[at]["proof"]), default=0)) + 1
    page.fill("input", str(number))
    page.tap("button:text('Walk the working')")
    page.tap("button:text('Walk the working')")
    assert page.eval_on_selector(".working ol", "list => list.scrollWidth <= list.clientWidth")
    marked = page.inner_text(".working mark")
    page.wait_for_url(f"**#step={number}.2")
    page.reload()
    assert heading(page).startswith(f"Step {number} of") and page.inner_text(".working mark") == marked
    page.goto("about:blank")
    page.go_back()
    assert heading(page).startswith(f"Step {number} of")


def test_candidates_keep_clear_of_tags(show):
    rules = [{"type": "clone", "cells": ["r1c1", "r5c5"]}, {"type": "row-index", "cells": ["r9c1"]}]
    puzzle = {"family": "sudoku", "givens": [[0] * 9] * 9, "rules": rules}
    page = show(
        "explain", "--disable", "guess", "--profile", "rules-only", "--format", "html", given=json.dumps(puzzle)
    )
    overlaps = """() => {
        const tags = [...document.querySelectorAll(".board text")].filter(it => /^(=a|row)$/.test(it.textContent));
        const height = text => 0.75 * text.getAttribute("font-size");
        const ink = text => [text.getBBox().x, text.getBBox().width, +text.getAttribute("y"), height(text)];
        const candidates = [...document.querySelectorAll(".candidate")];
        const meet = ([x, w, y, h], [u, v, b, c]) => x < u + v && u < x + w && y - h < b && b - c < y;
        return tags.map(tag => candidates.filter(it => meet(ink(it), ink(tag))).length);
    }"""
    assert page.evaluate(overlaps) == [0, 0, 0]


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_step_of_every_family_draws_and_the_last_is_the_solution(show, example):
    page = show("explain", "-e", example, "--format", "html")
    page.evaluate("() => { for (let at = 0; at <= walks[0].last; at++) walks[0].show(at); }")
    [solution] = json.loads(gridpuzzle("-e", example, "--format", "json"))["solutions"]
    assert (heading(page), drawn(page, ".candidate")) == ("End", 0)
    if "regions" in solution:
        lines = solution["regions"] + list(zip(*solution["regions"], strict=True))
        assert drawn(page, ".edge") == sum(a != b for line in lines for a, b in itertools.pairwise(line))
        return
    if "horizontal" in solution:
        # A piece of a line is 60 long, and a bridge is as many pieces as it has links and strands.
        length = page.eval_on_selector_all(".board .edge", "all => all.reduce((n, it) => n + it.getTotalLength(), 0)")
        assert round(length / 60) == sum(map(sum, solution["horizontal"] + solution["vertical"]))
        return
    givens = json.loads(gridpuzzle("convert", "-e", example)).get("givens")
    if givens is None:
        shading = sum(solution["values"], [])
        assert (drawn(page, ".shaded"), drawn(page, ".unshaded")) == (shading.count(1), shading.count(0))
        return
    pairs = zip(sum(givens, []), sum(solution["values"], []), strict=True)
    texts = page.locator(".board .found").all_text_contents()
    letters = {letter: str(number) for number, letter in enumerate("-ABCDEF")}
    found = [letters.get(text, text) for text in texts if text.isdigit() or text in letters]
    assert found == [str(value) for given, value in pairs if given == 0]


def test_it_fits_a_phone_and_answers_taps(show):
    page = show("explain", "-e", "a", "--format", "html", device=PHONE)
    page.tap("button:text('Next')")
    assert heading(page).startswith("Step 1 of")
    board, button = page.locator(".board > svg").bounding_box(), page.locator("button:text('Next')").bounding_box()
    assert board["width"] > 330 and min(button["width"], button["height"]) >= 44
    assert page.locator(".account p").first.bounding_box()["y"] < 650
    page.tap("button:text('Zoom')")
    assert page.locator(".board > svg").bounding_box()["width"] > 2 * board["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    view = page.locator(".board").bounding_box()
    for _ in range(10):
        page.tap("button:text('Next')")
        change = page.locator(".board .placed, .board .removed").first.bounding_box()
        assert 0 < change["x"] - view["x"] < view["width"] and 0 < change["y"] - view["y"] < view["height"]


def test_keys_go_to_the_puzzle_in_view(show):
    page = show(
        "explain", "--format", "html", given=gridpuzzle("convert", "-e", "s") + gridpuzzle("convert", "-e", "f")
    )
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.keyboard.press("End")
    assert page.locator(".account h2").all_inner_texts() == ["Start", "End"]


@pytest.mark.parametrize("command", ["explain --format html", "--format html", "convert --format svg"])
def test_text_from_a_file_stays_text(show, command):
    name, colour = "</title></script><b id=x>&amp;", "</script><!--<b>"
    puzzle = {"family": "colouredsudoku", "name": name, "author": '"><b>', "givens": [[0]], "colours": [colour]}
    page = show(*command.split(), given=json.dumps(puzzle))
    text = page.evaluate("[...document.querySelectorAll('h1, li, text')].map(node => node.textContent).join('')")
    assert all(part in text for part in [name, 'by "><b>', colour])
    assert page.evaluate("document.querySelectorAll('b, parsererror').length") == 0


def test_sheets_print_with_the_answers_apart(show):
    page = show("generate", "--family", "sudoku", "--count", "4", "--seed", "1", "--format", "html")
    digits = "figures => figures.map(figure => [...figure.querySelectorAll('text')].map(text => text.textContent))"
    puzzles, answers = (page.eval_on_selector_all(f".{part} figure", digits) for part in ["puzzles", "answers"])
    assert [17 <= sum(map(str.isdigit, texts)) < 81 for texts in puzzles] == [True] * 4
    assert [sum(map(str.isdigit, texts)) for texts in answers] == [81] * 4
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 2


def test_large_puzzles_take_a_sheet_each_and_leave_none_empty(show):
    page = show("generate", "--family", "kakuro", "--size", "14", "--count", "2", "--seed", "1", "--format", "html")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 3


def test_print_has_the_rules_legible_sums_and_whole_puzzles(show):
    page = show("generate", "--family", "killersudoku", "--count", "2", "--seed", "1", "--format", "html")
    assert "No digit repeats in a row, a column or a box." in page.text_content("figure")
    page.emulate_media(media="print")
    # The printed part of an upright A4 sheet, in CSS pixels of 0.75 pt.
    page.set_viewport_size({"width": 703, "height": 1032})
    sizes = (
        "all => all.filter(it => /^\\d+$/.test(it.textContent)).map(it => it.getAttribute('font-size') * it.getCTM().a)"
    )
    assert 0.75 * min(page.eval_on_selector_all(".puzzles text", sizes)) >= 8
    page.set_viewport_size({"width": 1032, "height": 703})
    assert all(figure.bounding_box()["height"] < 660 for figure in page.locator("figure").all())


def test_neighbours_with_no_border_are_apart_in_print(show):
    page = show("generate", "--family", "slitherlink", "--size", "7", "--count", "2", "--seed", "1", "--format", "html")
    page.emulate_media(media="print")
    left, right = (figure.bounding_box() for figure in page.locator(".puzzles figure").all())
    assert left["y"] == right["y"] and right["x"] - left["x"] - left["width"] > 12
    assert page.eval_on_selector("figure", "figure => getComputedStyle(figure).borderRightStyle") == "solid"
