// A setter's edits. Each changes a copy of the native JSON, which the engine then reads and may refuse.

import type { Genre, PuzzleData, Rule, Scene } from "../engine/types";
import { done } from "../state/history";
import { editPuzzle } from "../state/session";
import { nameOf, positionOf, range, table } from "./places";

export type Edit = (puzzle: PuzzleData, scene: Scene) => void;
type Printed = number | string | number[] | null;

export function edit(change: Edit): Promise<void> {
  return editPuzzle(({ data, scene, work }) => {
    const puzzle = structuredClone(data);
    // A solution that came with the puzzle says nothing of an edited one.
    delete puzzle.solution;
    change(puzzle, scene);
    return done(work.puzzle, JSON.stringify(puzzle));
  });
}

function tableAt(puzzle: PuzzleData, key: string): Printed[][] {
  return puzzle[key] as Printed[][];
}

function put(rows: Printed[][], name: string, item: Printed): void {
  const [row, column] = positionOf(name);
  rows[row]?.splice(column, 1, item);
}

function printed(text: string): Printed {
  const trimmed = text.trim();
  return trimmed === "" ? null : /^\d+$/.test(trimmed) ? Number(trimmed) : trimmed;
}

/** An empty text rubs the givens out. */
export function given(key: string, cells: string[], text: string): Edit {
  return (puzzle) => {
    const rows = tableAt(puzzle, key);
    const areAnswers = key === "givens";
    const isBlocked = (name: string): boolean =>
      areAnswers && rows[positionOf(name)[0]]?.[positionOf(name)[1]] === null;
    const open = cells.filter((name) => !isBlocked(name));
    open.forEach((name) => put(rows, name, printed(text) ?? (areAnswers ? 0 : null)));
    if (!areAnswers) return;
    const zeros = ((puzzle.given_zeros ?? []) as string[]).filter((name) => !open.includes(name));
    puzzle.given_zeros = printed(text) === 0 ? [...zeros, ...open] : zeros;
  };
}

export function givenColour(cells: string[], name: string): Edit {
  return (puzzle) => cells.forEach((cell) => put(tableAt(puzzle, "given_colours"), cell, name || null));
}

export function mark(genre: Genre, spots: string[], text: string): Edit {
  const list = (): Printed =>
    text.trim()
      ? text
          .trim()
          .split(/[\s,]+/)
          .map(Number)
      : null;
  if (genre.marks === "lists" && /[^\d\s,]/.test(text)) throw new Error("Expected numbers with spaces between them.");
  return (puzzle) => {
    for (const spot of spots) {
      const dots = (puzzle.dots ?? []) as string[];
      const [, side = "", line] = /^([a-z]+)(\d+)$/.exec(spot) ?? [];
      if (genre.marks === "dots")
        puzzle.dots = dots.includes(spot) ? dots.filter((dot) => dot !== spot) : [...dots, spot];
      else if (genre.marks === "points") put(tableAt(puzzle, "points"), spot, printed(text));
      else (puzzle[side] as Printed[])[Number(line) - 1] = genre.marks === "lists" ? list() : printed(text);
    }
  };
}

/** Blocks the cells, or opens them if they all are blocked. */
export function block(genre: Genre, cells: string[]): Edit {
  return (puzzle, scene) => {
    const rows = tableAt(puzzle, "givens");
    const isOpen = (name: string): boolean => typeof rows[positionOf(name)[0]]?.[positionOf(name)[1]] === "number";
    const blocks = cells.some(isOpen);
    cells.forEach((name) => put(rows, name, blocks ? null : 0));
    if (genre.hasRuns) puzzle.rules = runs(scene, isOpen, puzzle.rules ?? []);
  };
}

/** Every run must be a cage. Those that have not changed keep their totals. */
function runs({ rows, columns }: Scene, isOpen: (name: string) => boolean, old: Rule[]): Rule[] {
  const lines = [...table(rows, columns, nameOf), ...table(columns, rows, (column, row) => nameOf(row, column))];
  const pieces = lines.flatMap((line) =>
    line
      .map((name) => (isOpen(name) ? name : "#"))
      .join(" ")
      .split("#"),
  );
  const long = pieces.map((piece) => piece.trim().split(" ")).filter((cells) => cells.length > 1);
  const lone = lines
    .slice(0, rows)
    .flat()
    .filter((name) => isOpen(name) && !long.some((cells) => cells.includes(name)));
  const cage = (cells: string[]): Rule =>
    old.find((it) => it.type === "cage" && isOver(it, cells)) ?? { type: "cage", cells };
  return [...[...long, ...lone.map((name) => [name])].map(cage), ...old.filter((rule) => rule.type !== "cage")];
}

function connectedParts(cells: string[]): string[][] {
  const left = new Set(cells);
  const parts = [];
  for (const first of left) {
    const part = [first];
    left.delete(first);
    for (const [row, column] of iterate(part)) {
      const beside = [
        nameOf(row - 1, column),
        nameOf(row + 1, column),
        nameOf(row, column - 1),
        nameOf(row, column + 1),
      ];
      part.push(...beside.filter((name) => left.delete(name)));
    }
    parts.push(part);
  }
  return parts;
}

/** The positions of a list that may grow meanwhile. */
function* iterate(cells: string[]): Generator<[number, number]> {
  for (const name of cells) yield positionOf(name);
}

/** A room is cut out of the others. A house has a fixed size, so those that it touches give way whole. */
export function region(genre: Genre, cells: string[]): Edit {
  return (puzzle) => {
    const rest = (old: string[]): string[][] => {
      const kept = old.filter((name) => !cells.includes(name));
      return genre.hasRooms ? connectedParts(kept) : kept.length === old.length ? [old] : [];
    };
    puzzle.regions = [...(puzzle.regions ?? []).flatMap(rest), cells];
  };
}

function isOver(rule: Rule, cells: string[]): boolean {
  return rule.cells?.toSorted().join() === cells.toSorted().join();
}

/** It takes the place of a rule of its type over the same cells. */
export function addRule(rule: Rule): Edit {
  return (puzzle) => {
    const isReplaced = (old: Rule): boolean =>
      old.type === rule.type && !rule.groups && (old.cells ?? []).join() === (rule.cells ?? []).join();
    const isSameCage = (old: Rule): boolean =>
      old.type === "cage" && rule.type === "cage" && isOver(old, rule.cells ?? []);
    puzzle.rules = [...(puzzle.rules ?? []).filter((old) => !isReplaced(old) && !isSameCage(old)), rule];
  };
}

export function removeRule(rule: Rule): Edit {
  return (puzzle) => {
    puzzle.rules = puzzle.rules?.filter((old) => JSON.stringify(old) !== JSON.stringify(rule));
  };
}

export function groupsOf(cells: string[], lengths: string): string[][] {
  const counts = lengths
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (counts.reduce((sum, count) => sum + count, 0) !== cells.length) {
    throw new Error(`The sizes of the groups must add up to the ${cells.length} selected cells.`);
  }
  const left = [...cells];
  return range(counts.length).map((group) => left.splice(0, counts[group]));
}

/** Fog covers all but the cells, or lifts for good if there are none. */
export function fog(lit: string[]): Edit {
  return (puzzle) => {
    puzzle.fog = lit.length ? { lit } : undefined;
  };
}
