// The package as its users get it. `.ci/web` runs this outside the checkout.

import assert from "node:assert/strict";
import test from "node:test";
import { GridPuzzleError, load } from "gridpuzzle";

const engine = await load();
const SMALL = "1.....2..3.....4";

test("it solves, counts and grades", () => {
  const { outcome, solutions } = engine.solve(SMALL);
  assert.deepEqual([outcome, solutions[0].values[0]], ["unique", [1, 2, 4, 3]]);
  assert.equal(engine.count("................").count, 288);
  assert.equal(engine.grade(SMALL, "<answer>1243342143122134</answer>").grade, "right");
});

test("what it generates it explains", () => {
  const puzzle = engine.generate({ family: "masyu", size: [6, 6], seed: 1 });
  assert.equal(engine.explain(puzzle).rating, puzzle.rating);
  assert.equal(engine.solve(engine.convert(puzzle, "puzzlink")).outcome, "unique");
});

test("a timeout is no verdict", () => {
  assert.equal(engine.count(".".repeat(81), { timeout: 0.05 }).outcome, "timed-out");
});

test("bad input throws, and the engine goes on", () => {
  assert.throws(() => engine.solve("Sudoku::12"), GridPuzzleError);
  assert.throws(() => engine.solve({ givens: [[0]], rules: [{ type: "teleport" }] }), { outcome: "unsupported" });
  assert.equal(engine.hint(SMALL, { entries: { r1c2: 4 } }).mistakes[0].cell, "r1c2");
});
