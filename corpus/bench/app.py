"""Measures the built app in Chromium, and prints a Markdown table. It needs Playwright. See docs/app.md."""

import argparse
import gzip
import json
import mimetypes
import os
import shutil
import statistics
import sys
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, Route, sync_playwright

from process import RaceError
from table import Row, duration, ratio, render

HERE = Path(__file__).parent
WEB = HERE.parents[1] / "web"
# No request leaves the browser: each is answered from a folder.
SITE = "http://localhost/"
OUR_SOLVER = """
import { load } from "/engine/dist/browser.js";
const engine = await load();
export const solve = (text) => engine.solve(text).outcome;
"""


def open_page(browser: Browser, peer: Path | None, loaded: set[Path]) -> Page:
    folders = {"app": WEB / "app/dist", "engine": WEB / "engine", "bench": HERE, "peer": (peer or HERE).parent}

    def answer(route: Route) -> None:
        folder, _, name = urllib.parse.urlparse(route.request.url).path[1:].partition("/")
        # An isolated page has a finer clock.
        headers = {"Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp"}
        if folder == "ours.js":
            return route.fulfill(body=OUR_SOLVER, content_type="text/javascript", headers=headers)
        file = folders[folder] / (name or "index.html")
        loaded.add(file)
        route.fulfill(path=file, content_type=mimetypes.guess_type(file)[0], headers=headers)

    context = browser.new_context(viewport={"width": 1280, "height": 800}, service_workers="block", bypass_csp=True)
    context.route(f"{SITE}**", answer)
    page = context.new_page()
    page.goto(f"{SITE}app/")
    page.wait_for_selector("text=Masyu >> visible=true")
    return page


def ask(page: Page, function: str, *arguments: object) -> list[float]:
    script = f"async (given) => (await import('/bench/app.js')).{function}(...given)"
    numbers: list[float] = page.evaluate(script, list(arguments))
    return numbers


def measure_edits(page: Page, files: list[Path]) -> Iterator[Row]:
    """Types a digit into each puzzle and undoes it. Undoing is the edit that is timed, as it needs the whole proof."""
    waits: list[float] = []
    blocks: list[float] = []
    for file in files:
        page.goto(f"{SITE}app/#screen=set&puzzle={urllib.parse.quote(file.read_text())}")
        page.wait_for_url("**/*work=*")
        page.wait_for_selector(".verdict.unique, .verdict.multiple, .verdict.unsatisfiable")
        page.locator(".paper > svg").click()
        wait, block = ask(page, "timeEdit")
        waits.append(wait)
        blocks.append(block)
    for name, times in [("From an edit to the verdict", waits), ("Longest block of the page meanwhile", blocks)]:
        summary = f"{duration(statistics.median(times))} at the median, {duration(max(times))} at worst"
        yield {"Measure": f"{name}, {len(files)} puzzles", "Result": summary}


def race(page: Page, files: list[Path], options: argparse.Namespace) -> Iterator[Row]:
    times: list[tuple[float, float]] = []
    for file in files:
        modules = ["/ours.js", f"/peer/{options.peer.name}"]
        ours, theirs, agree = ask(page, "race", modules, file.read_text(), options.runs, options.timeout)
        if not agree:
            raise RaceError(f"the verdicts on {file} differ")
        times.append((ours, theirs))
    mean = statistics.geometric_mean(theirs / ours for ours, theirs in times)
    total = sum(theirs for _, theirs in times) / sum(ours for ours, _ in times)
    late = [sum(pair[side] >= options.timeout for pair in times) for side in (0, 1)]
    summary = f"{ratio(mean)} by geometric mean, {ratio(total)} by total; {late[0]} and {late[1]} timed out"
    yield {"Measure": f"Beside the peer, {len(files)} puzzles", "Result": summary}


def measure(browser: Browser, options: argparse.Namespace) -> Iterator[Row]:
    loaded: set[Path] = set()
    page = open_page(browser, options.peer, loaded)
    size = sum(len(gzip.compress(file.read_bytes())) for file in loaded)
    yield {"Measure": "First load, gzipped", "Result": f"{size / 1e6:.2f} MB"}
    if options.edit:
        yield from measure_edits(page, options.edit)
    endless = json.dumps({"family": "numbrix", "givens": [[0] * 50] * 50})
    page.goto(f"{SITE}app/#puzzle={urllib.parse.quote(endless)}")
    page.wait_for_selector("text=Solving")
    [block] = ask(page, "watch", 3)
    yield {"Measure": "Longest block of the page in 3 s of one search", "Result": duration(block)}
    if options.peer:
        page.context.close()
        yield from race(open_page(browser, options.peer, set()), options.race, options)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edit", type=Path, nargs="+", metavar="FILE", help="puzzles of digits to edit, one a file")
    parser.add_argument("--race", type=Path, nargs="+", default=[], metavar="FILE", help="puzzles to race, one a file")
    parser.add_argument("--peer", type=Path, metavar="MODULE", help="exports solve(text), which returns the outcome")
    parser.add_argument("--runs", type=int, default=3, help="each time is the best of this many")
    parser.add_argument("--timeout", type=float, default=10, help="seconds a puzzle")
    options = parser.parse_args()
    if bool(options.peer) != bool(options.race):
        parser.error("--race and --peer go together")
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-background-networking"]
        )
        try:
            for number, row in enumerate(measure(browser, options)):
                print("\n".join(render([row])[-1 if number else 0 :]), flush=True)
        except RaceError as error:
            print(f"error: {error}", file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
