"""The built app in a real browser, at the sizes of a desktop and a phone."""

import functools
import http.server
import json
import re
import threading
import urllib.parse
from pathlib import Path

import pytest
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True, "color_scheme": "dark"},
}
EXAMPLES = {
    json.loads(line)["family"]: line for line in (ROOT / "src/examples/families.jsonl").read_text().splitlines()
}
SMALL = "1.....2..3.....4"
SOLVED = "1243342143122134"
everywhere = pytest.mark.parametrize("device", DEVICES)
expect.set_options(timeout=30_000)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def site():
    """It is served from a folder, as static pages are."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=ROOT / "web/app"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}/dist/"
    server.shutdown()


@pytest.fixture
def device():
    return "desktop"


@pytest.fixture
def app(browser, site, device, request):
    """The app must raise no error, and ask nothing of any other site."""
    workers = "allow" if "offline" in request.node.name else "block"
    context = browser.new_context(**DEVICES[device], service_workers=workers)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda it: it.url.startswith((site, "blob:", "data:")) or faults.append(it.url))
    page = context.new_page()
    page.goto(site)
    yield page
    context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, text):
    press(page, "Open")
    page.get_by_label("Paste a link").fill(text)
    press(page, "Open it")


def verdict(page):
    return expect(page.locator(".verdict"))


def opened(page, text, outcome="One solution"):
    paste(page, text)
    verdict(page).to_contain_text(outcome)


def at(page, row, column):
    """The place on the screen of a cell's middle, from 1. Halves give its edges and corners."""
    page.locator(".paper").scroll_into_view_if_needed()
    script = (
        "(svg, [x, y]) => { const it = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [it.x, it.y] }"
    )
    return page.eval_on_selector(".paper > svg", script, [60 * column - 30, 60 * row - 30])


def has_touch(page):
    return page.viewport_size["width"] < 500


def tap(page, row, column):
    (page.touchscreen.tap if has_touch(page) else page.mouse.click)(*at(page, row, column))


def drag(page, *cells):
    points = [at(page, *cell) for cell in cells]
    if has_touch(page):
        session = page.context.new_cdp_session(page)
        for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * len(points), points, strict=False):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def drawn(page, selector):
    return expect(page.locator(f".paper {selector}"))


def assert_accessible(page):
    page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run({exclude: ['.paper text', 'iframe']})")["violations"]
    assert [(it["id"], it["nodes"][0]["html"][:200]) for it in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@everywhere
def test_a_pasted_puzzle_is_played_with_marks_undo_and_a_check(app):
    expect(app.get_by_role("button", name="Masyu")).to_be_visible()
    assert_accessible(app)
    opened(app, SMALL)
    drag(app, (1, 2), (1, 4))
    press(app, "Centre")
    press(app, "2")
    press(app, "4")
    drawn(app, ".centre").to_have_text(["24"] * 3)
    press(app, "Undo")
    drawn(app, ".centre").to_have_text(["2"] * 3)
    press(app, "Redo")
    press(app, "Number")
    tap(app, 1, 2)
    press(app, "1")
    press(app, "Check")
    expect(app.locator(".advice")).to_contain_text("r1c2")
    assert_accessible(app)
    press(app, "Start again")
    for place in (place for place in range(16) if SMALL[place] == "."):
        tap(app, place // 4 + 1, place % 4 + 1)
        press(app, SOLVED[place])
    expect(app.locator(".advice")).to_contain_text("Solved")


def test_the_keyboard_follows_sudokupad(app):
    opened(app, SMALL)
    app.locator(".paper > svg").focus()
    for key in ["ArrowRight", "ArrowRight", "Shift+Digit3", "Control+Digit2", "Control+Shift+Digit1"]:
        app.keyboard.press(key)
    drawn(app, ".corner").to_have_text(["3"])
    drawn(app, ".centre").to_have_text(["2"])
    drawn(app, ".mark").to_have_text(["a"])
    app.keyboard.press("4")
    expect(app.locator(".board [aria-live]")).to_have_text("r1c2: 4")
    app.keyboard.press("Control+z")
    drawn(app, ".entry").to_have_count(0)
    opened(app, EXAMPLES["hidato"])
    tap(app, 1, 2)
    app.keyboard.type("34")
    drawn(app, ".entry").to_have_text(["34"])


@everywhere
def test_a_drag_shades_or_draws_and_is_one_move(app):
    opened(app, EXAMPLES["nonogram"])
    drag(app, (1, 1), (1, 4))
    drawn(app, ".shaded").to_have_count(4)
    tap(app, 1, 1)
    drawn(app, ".unshaded").to_have_count(1)
    opened(app, json.dumps({"family": "slitherlink", "clues": [[3, 3]]}))
    drag(app, (0.5, 0.5), (0.5, 2.5), (1.5, 2.5), (1.5, 0.5), (0.5, 0.5))
    expect(app.locator(".advice")).to_contain_text("Solved")
    tap(app, 0.5, 1)
    drawn(app, ".no-line").to_have_count(1)
    press(app, "Undo")
    press(app, "Undo")
    drawn(app, ".line").to_have_count(0)
    opened(app, json.dumps({"family": "hashi", "clues": [[2, None, 2]]}))
    drag(app, (1, 1), (1, 3))
    drag(app, (1, 3), (1, 1))
    press(app, "Check")
    expect(app.locator(".advice")).to_contain_text("Solved")


@everywhere
def test_a_hint_names_a_mistake_first_and_then_comes_by_degrees(app):
    opened(app, SMALL)
    tap(app, 1, 2)
    press(app, "4")
    press(app, "Hint")
    expect(app.locator(".advice")).to_have_text("The value at r1c2 is wrong.")
    press(app, "Undo")
    press(app, "Hint")
    expect(app.locator(".advice")).to_contain_text("Look at")
    expect(app.locator(".advice")).not_to_contain_text("single")
    press(app, "Which technique?")
    expect(app.locator(".advice")).to_contain_text("hidden single")
    press(app, "Show the step")
    drawn(app, ".placed").to_have_count(1)
    assert_accessible(app)
    press(app, "Apply")
    drawn(app, ".entry").to_have_count(1)


def test_every_genre_opens_takes_a_hint_is_walked_through_and_can_be_set(app):
    for family, text in EXAMPLES.items():
        opened(app, text)
        for name in ["Hint", "Which technique?", "Show the step", "Apply", "Check"]:
            press(app, name)
        expect(app.locator(".advice"), family).to_contain_text("No mistakes")
        press(app, "Walk through")
        app.get_by_label("Step", exact=True).press("End")
        expect(app.locator(".account"), family).to_contain_text("It needs no guess")
        press(app, "Set")
        app.get_by_text("New puzzle").click()
        app.get_by_label("Genre").select_option(family)
        press(app, "Start")
        expect(app.locator(".problem p"), family).to_have_count(0)
        expect(app.get_by_text("New puzzle").locator(".."), family).not_to_have_attribute("open", "")


def test_fog_lifts_for_a_right_digit_only(app):
    givens = [[1, 2, 3, 0], [0, 4, 0, 2], [0, 1, 0, 0], [0, 0, 2, 0]]
    opened(app, json.dumps({"givens": givens, "fog": {"lit": ["r1c1", "r1c2", "r1c3"]}}))
    drawn(app, ".fog").to_have_count(13)
    tap(app, 1, 4)
    press(app, "1")
    drawn(app, ".entry").to_have_text(["1"])
    drawn(app, ".fog").to_have_count(13)
    press(app, "4")
    drawn(app, ".fog").to_have_count(10)


def test_bad_input_leaves_the_puzzle_alone_and_text_stays_text(app):
    name = '<img src=x onerror="alert(1)"><b>'
    opened(app, json.dumps({"name": name, "rules_text": name, "givens": [[0]]}))
    paste(app, "Sudoku::12")
    expect(app.locator(".problem p")).to_contain_text("found `12`")
    press(app, "Play")
    expect(app.locator("h1")).to_have_text(name)
    expect(app.locator("main img, main b")).to_have_count(0)


def test_a_file_a_link_and_several_solutions(app, site):
    upload = {
        "name": "two.txt",
        "mimeType": "text/plain",
        "buffer": "\n".join([EXAMPLES["masyu"], EXAMPLES["akari"]]).encode("utf-16"),
    }
    app.get_by_label("Choose a file").set_input_files(upload)
    app.get_by_label("Puzzle, of the 2").fill("2")
    press(app, "Open it")
    expect(app.locator("h1")).to_contain_text("Akari")
    app.goto(f"{site}#puzzle={urllib.parse.quote('Sudoku::1234 3412 .1.3 .3.1')}")
    verdict(app).to_contain_text("Several")
    press(app, "Solution 2")
    drawn(app, ".pattern").to_have_count(4)
    app.goto(f"{site}#p=AAAA")
    expect(app.locator(".problem p")).to_contain_text("cut off")


def test_an_unread_rule_is_shown_and_can_be_corrected(app):
    grid = [
        [{"value": int(it), "given": True} if it != "." else {} for it in SMALL[at : at + 4]] for at in (0, 4, 8, 12)
    ]
    opened(app, json.dumps({"size": 4, "grid": grid, "ruleset": "Digits on a blue line count stars."}))
    expect(app.get_by_label("Verdict")).to_contain_text("as read")
    press(app, "Leave out")
    expect(app.get_by_text("Not read:")).to_have_count(0)
    app.get_by_text("How it was read").click()
    app.get_by_label("Add a rule in words").fill("Orthogonally adjacent cells cannot contain consecutive digits.")
    press(app, "Read it")
    verdict(app).to_contain_text("No solution")


def start_setting(page, family, **size):
    press(page, "Set")
    page.get_by_label("Genre").select_option(family)
    for label, count in size.items():
        page.get_by_label(label.title(), exact=True).fill(str(count))
    press(page, "Start")


@everywhere
def test_setting_updates_the_verdict_and_its_analysis(app):
    start_setting(app, "sudoku", size=4)
    drawn(app, ".candidate").to_have_count(64)
    press(app, "Rules")
    app.get_by_role("combobox", name="Rule").select_option("thermometer")
    drag(app, (1, 1), (1, 4))
    press(app, "Add")
    drawn(app, ".entry").to_have_text(list("1234"))
    assert_accessible(app)
    press(app, "Givens")
    tap(app, 2, 1)
    press(app, "1")
    verdict(app).to_contain_text("No solution")
    expect(app.get_by_label("Analysis")).to_contain_text("These clues clash (2)")
    press(app, "Undo")
    for row, column, digit in [(2, 1, "3"), (2, 3, "1"), (3, 1, "2"), (3, 2, "1"), (4, 4, "1")]:
        tap(app, row, column)
        press(app, digit)
    expect(app.get_by_label("Analysis")).to_contain_text(re.compile("Rating 1.*could go"))
    press(app, "Regions")
    press(app, "Make the selection a region")
    expect(app.locator(".problem p")).to_contain_text("has 1 cells, not 4")
    app.get_by_text("Share and export").click()
    press(app, "SudokuPad")
    link = app.get_by_role("textbox", name="Link").input_value()
    opened(app, link)


def test_rooms_marks_blocks_and_outside_clues_are_set(app):
    def restart(family, **size):
        app.get_by_text("New puzzle").click()
        start_setting(app, family, **size)
        verdict(app).to_contain_text("solution")

    def exported():
        app.get_by_text("Share and export").click()
        with app.expect_download() as download:
            press(app, "JSON")
        return json.loads(download.value.path().read_text())

    start_setting(app, "nonogram", rows=2, columns=3)
    verdict(app).to_contain_text("Several")
    for place, text in [((1, 0), "1 1"), ((2, 0), "3")]:
        tap(app, *place)
        app.keyboard.type(text)
    verdict(app).to_contain_text("One solution")
    assert exported()["left"] == [[1, 1], [3]]

    restart("suguru", rows=2, columns=3)
    press(app, "Regions")
    drag(app, (1, 2), (2, 2))
    press(app, "Make the selection a region")
    expect(app.get_by_role("button", name="Undo")).to_be_enabled()
    assert exported()["regions"] == [["r1c1", "r2c1"], ["r1c2", "r2c2"], ["r1c3", "r2c3"]]

    restart("kakuro", rows=3, columns=4)
    press(app, "Blocks")
    tap(app, 2, 4)
    press(app, "Block or open the selection")
    expect(app.get_by_role("button", name="Undo")).to_be_enabled()
    assert sorted(len(rule["cells"]) for rule in exported()["rules"]) == [2, 2, 2, 3]

    restart("towers", size=4)
    press(app, "Rules")
    drag(app, (2, 4), (2, 3))
    app.get_by_label("target").fill("4")
    press(app, "Add")
    drawn(app, ".entry").to_have_text(list("4321"))


@everywhere
def test_a_generated_puzzle_is_played_or_printed(app):
    press(app, "Generate")
    app.get_by_label("Genre").select_option("kenken")
    app.get_by_label("Size").fill("4")
    app.get_by_label("Difficulty").select_option("easy")
    assert_accessible(app)
    app.get_by_label("How many").fill("2")
    press(app, "Print with answers")
    expect(app.frame_locator("iframe").locator("figure")).to_have_count(4)
    press(app, "Play one")
    verdict(app).to_contain_text("One solution")
    expect(app.locator("h1")).to_have_text("KenKen 4×4")


def test_work_survives_a_reload_and_a_second_tab_and_the_address_is_shared(app, browser, site):
    opened(app, SMALL)
    tap(app, 1, 2)
    press(app, "2")
    app.wait_for_url("**work=**")
    app.evaluate("localStorage.setItem('gridpuzzle:work:later', '{\"version\":2}')")
    app.reload()
    drawn(app, ".entry").to_have_text(["2"])
    other = app.context.new_page()
    other.goto(site)
    press(other, "Sudoku 4×4")
    verdict(other).to_contain_text("One solution")
    tap(other, 1, 3)
    press(other, "4")
    drawn(app, ".entry").to_have_text(["2", "4"])
    assert app.evaluate("localStorage.getItem('gridpuzzle:work:later')") == '{"version":2}'
    stranger = browser.new_page(service_workers="block")
    stranger.goto(app.url)
    expect(stranger.locator("h1")).to_have_text("Sudoku 4×4")
    drawn(stranger, ".entry").to_have_count(0)
    stranger.close()


def test_work_stored_by_version_1_opens(app):
    progress = {"values": {"r1c2": 2}, "corner": {"r1c3": [4]}, "centre": {}, "colours": {}}
    puzzle = json.dumps({"family": "sudoku", "givens": [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]})
    work = {"version": 1, "id": "a", "title": "Kept", "updated": 0, "source": None}
    work["reading"] = {"index": 0, "readAs": [], "ignore": [], "asRead": False}
    work |= {key: {"past": [], "now": now, "future": []} for key, now in [("puzzle", puzzle), ("play", progress)]}
    app.evaluate("text => localStorage.setItem('gridpuzzle:work:a', text)", json.dumps(work))
    app.reload()
    press(app, "Kept")
    drawn(app, ":is(.entry, .corner)").to_have_text(["2", "4"])


# Sixty givens in a 50x50 Numbrix are too many for one search, and too few for the other.
SNAKE = [list(range(50 * row + 1, 50 * row + 51))[:: -1 if row % 2 else 1] for row in range(50)]
SHOWN = {k * k * 37 % 2500 + 1 for k in range(60)}
ENDLESS = [[number if number in SHOWN else 0 for number in row] for row in SNAKE]
CRASH_ONCE = """() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
        if (!message.command) return postMessage.call(this, message);
        Worker.prototype.postMessage = postMessage;
        this.dispatchEvent(new ErrorEvent("error"));
    };
}"""


def test_a_long_search_can_be_stopped_and_a_crashed_worker_restarts(app):
    paste(app, json.dumps({"family": "numbrix", "givens": ENDLESS}))
    expect(app.get_by_role("progressbar", name="Solving")).to_be_visible()
    press(app, "Stop")
    verdict(app).to_have_text("No verdict")
    app.evaluate(CRASH_ONCE)
    paste(app, SMALL)
    expect(app.locator(".problem p")).to_contain_text("crashed")
    opened(app, SMALL)


def test_it_works_offline_once_loaded(app):
    app.evaluate("navigator.serviceWorker.ready.then(() => null)")
    app.context.set_offline(True)
    app.reload()
    opened(app, SMALL)
