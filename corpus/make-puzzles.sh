#!/usr/bin/env bash
# Makes corpus/puzzles afresh: corpus/make-puzzles.sh [BINARY]. Another release may make other puzzles.
set -euo pipefail
binary=${1:-target/release/gridpuzzle}
folder=$(dirname "$0")/puzzles
mkdir -p "$folder"

# COUNT LEVELS OPTIONS...: so many puzzles at each level, with their answers and ratings.
puzzles() {
    local count=$1 levels=$2
    shift 2
    for level in $levels; do
        seed=$((seed + 1))
        "$binary" generate "$@" --difficulty "$level" --count "$count" --seed "$seed" --solution --rating --format json
    done
}

# FAMILY SMALL USUAL LARGE
family() {
    seed=0
    puzzles 1 "easy medium" --family "$1" --size "$2"
    puzzles 2 "easy medium hard expert-" --family "$1" --size "$3"
    puzzles 1 "easy hard-" --family "$1" --size "$4"
}

# OPTIONS...: a kind that has few sizes or levels.
few() {
    puzzles 1 "easy any" "$@"
}

{
    family sudoku 6 9 16
    puzzles 2 extreme
    puzzles 1 easy --size 4
    puzzles 1 easy --size 25
} >"$folder/sudoku.jsonl"
family killer 6 9 12 >"$folder/killer.jsonl"
family kenken 4 6 9 >"$folder/kenken.jsonl"
family futoshiki 5 7 9 >"$folder/futoshiki.jsonl"
family latin 6 7 12 >"$folder/latin.jsonl"
family hidato 5 8 14 >"$folder/hidato.jsonl"
family numbrix 6 9 15 >"$folder/numbrix.jsonl"
family kakuro 6 9 15 >"$folder/kakuro.jsonl"
family slitherlink 5 10 25 >"$folder/slitherlink.jsonl"

seed=0
{
    puzzles 1 "easy medium hard expert" --jigsaw
    puzzles 1 "easy medium hard expert" --diagonal
    few --str '{"family":"sudoku","rules":[{"type":"anti-knight"}],"givens":[[0,0,0,0,0,0],[0,0,0,0,0,0],
        [0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0],[0,0,0,0,0,0]]}'
} >"$folder/sudoku-variants.jsonl"
for name in diagonal-latin pandiagonal towers; do
    { few --family "$name" --size 5 && few --family "$name" --size 7; } >"$folder/$name.jsonl"
done
# These two have no generator of their own, so they get new givens for the rules of the built-in example.
for name in map colouredsudoku; do
    layout=$("$binary" convert --example "$name" --format json |
        python3 -c 'import json, sys
puzzle = json.load(sys.stdin)
puzzle["givens"] = [[0] * len(row) for row in puzzle["givens"]]
puzzle.pop("given_colours", None)
print(json.dumps(puzzle))')
    few --str "$layout" >"$folder/$name.jsonl"
done
