"""Races gridpuzzle against other programs, and prints a Markdown table. See docs/corpus.md."""

import argparse
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

import generation
import per_puzzle
import release
import whole_process
import work
from process import Peer, RaceError
from table import Row, render, rewrite


def parse_arguments() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--binary", default="target/release/gridpuzzle")
    shared.add_argument("--table", type=Path, help="a Markdown file whose table for this race gets the rows")
    shared.add_argument("--seed", type=int, default=1, help="for permuting Sudokus")
    shared.add_argument("--runs", type=int, default=3, help="each time is the best of this many")
    shared.add_argument("--timeout", type=float, default=30, help="seconds a puzzle")
    shared.add_argument("--peer", type=Peer.parse, action="append", default=[], metavar="[NAME=]COMMAND")
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    races = parser.add_subparsers(dest="race", required=True)

    grouped = argparse.ArgumentParser(add_help=False)
    grouped.add_argument("--most", type=int, help="take only this many puzzles a group, evenly spaced")
    grouped.add_argument("--class-for", action="append", default=[], metavar="GLOB=FAMILY")
    puzzles = races.add_parser("puzzles", parents=[shared, grouped], help="time each puzzle of some files or folders")
    puzzles.add_argument("groups", type=Path, nargs="+", metavar="PATH")

    lists = races.add_parser("lists", parents=[shared], help="time whole processes on lists of 9x9 lines")
    lists.add_argument("files", type=Path, nargs="+", metavar="FILE")
    lists.add_argument("--at-least", type=int, default=20_000, help="repeat a shorter list, permuted anew")

    threads = races.add_parser("threads", parents=[shared], help="time one thread against several")
    threads.add_argument("--processes", type=int, default=2)
    threads.add_argument("label", help="what the row is called")
    threads.add_argument("arguments", type=shlex.split, help="gridpuzzle's, as one string")

    versus = races.add_parser("versus", parents=[shared], help="time one command against another")
    versus.add_argument("label", help="what the row is called")
    versus.add_argument("ours", metavar="COMMAND")
    versus.add_argument("beside", help="what the other is called")
    versus.add_argument("theirs", metavar="COMMAND")

    suite = races.add_parser("generation", parents=[shared], help="generate beside sgt-puzzles and qqwing")
    suite.add_argument("--seconds", type=float, default=2, help="the least processor time that a run takes")
    suite.add_argument("--only", default="", metavar="TEXT", help="just the rows whose label has this in it")

    waits = races.add_parser("waiting", parents=[shared], help="time how long one new puzzle takes")
    waits.add_argument("families", nargs="+", metavar="FAMILY")
    waits.add_argument("--size", default="10")
    waits.add_argument("--count", type=int, default=21)

    growth = races.add_parser("work", parents=[shared], help="list the puzzles whose counted work has grown")
    growth.add_argument("groups", type=Path, nargs="+", metavar="PATH")
    growth.add_argument("--record", action="store_true", help="write this build's figures to the ledger")
    growth.add_argument("--ledger", type=Path, default=Path(__file__).with_name("work.tsv"))
    growth.add_argument("--grew-by", type=float, default=1.25, metavar="FACTOR")

    past = races.add_parser("release", parents=[shared, grouped], help="time this build against an earlier one")
    past.add_argument("earlier", metavar="BINARY")
    past.add_argument("groups", type=Path, nargs="*", metavar="PATH")
    past.add_argument("--list", type=Path, action="append", default=[], metavar="FILE")
    past.add_argument("--at-least", type=int, default=100_000, help="repeat a shorter list, permuted anew")
    past.add_argument("--command", type=shlex.split, action="append", default=[], metavar="ARGS")
    past.add_argument("--generation", action="store_true", help="also each request of the generation race")
    past.add_argument("--seconds", type=float, default=1, help="about how long a batch of puzzles takes")
    return parser.parse_args()


def run_race(options: argparse.Namespace) -> Iterator[Row]:
    if options.race == "puzzles":
        for group in options.groups:
            yield from per_puzzle.race(group, options)
    elif options.race == "lists":
        for file in options.files:
            yield from whole_process.race_list(file, options)
    elif options.race == "generation":
        yield from generation.race(options)
    elif options.race == "waiting":
        yield from generation.time_each(options)
    elif options.race == "versus":
        yield whole_process.race_commands(options)
    elif options.race == "work":
        yield from work.compare(options)
    elif options.race == "release":
        yield from release.race(options)
    else:
        yield whole_process.race_threads(options)


def main() -> int:
    options = parse_arguments()
    try:
        for number, row in enumerate(run_race(options)):
            lines = render([row])
            print("\n".join(lines[-1:] if number else lines), flush=True)
            if options.table:
                options.table.write_text(rewrite(options.table.read_text(), options.race, row))
    except (RaceError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
