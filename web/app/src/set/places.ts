// The places that a setter can print something at, by the names that the native JSON gives them.

import { CELL } from "../board/geometry";
import type { Genre, Place, Scene } from "../engine/types";

export function nameOf(row: number, column: number): string {
  return `r${row + 1}c${column + 1}`;
}

/** The row and the column, from 0, of a cell or a point. */
export function positionOf(name: string): [row: number, column: number] {
  const [row = 1, column = 1] = name.match(/\d+/g)?.map(Number) ?? [];
  return [row - 1, column - 1];
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function table<Item>(rows: number, columns: number, item: (row: number, column: number) => Item): Item[][] {
  return range(rows).map((row) => range(columns).map((column) => item(row, column)));
}

function beside({ rows, columns }: Scene, side: string): Place[] {
  const hasRows = side === "left" || side === "right";
  const out = CELL * ({ bottom: rows + 0.5, right: columns + 0.5 }[side] ?? -0.5);
  return range(hasRows ? rows : columns).map((line) => {
    const along = CELL * (line + 0.5);
    return { name: `${side}${line + 1}`, x: hasRows ? out : along, y: hasRows ? along : out };
  });
}

/** Those of the genre's marks. */
export function spotsOf(genre: Genre, scene: Scene): Place[] {
  const { rows, columns } = scene;
  const point = (row: number, column: number): Place => ({
    name: `p${row + 1}c${column + 1}`,
    x: CELL * column,
    y: CELL * row,
  });
  // Dots are counted in half cells.
  const dot = (down: number, across: number): Place => {
    const ends = [Math.floor, Math.ceil].map((round) => nameOf(round(down / 2), round(across / 2)));
    return { name: [...new Set(ends)].join("+"), x: (CELL * (across + 1)) / 2, y: (CELL * (down + 1)) / 2 };
  };
  if (genre.marks === "points") return table(rows + 1, columns + 1, point).flat();
  if (genre.marks === "dots") return table(2 * rows - 1, 2 * columns - 1, dot).flat();
  return genre.sides.flatMap((side) => beside(scene, side));
}

/** The whole line from edge to edge that begins as some cells do. */
export function wholeLine({ rows, columns }: Scene, cells: string[]): string[] {
  const [first, second] = cells.map(positionOf);
  if (!first || !second) throw new Error("Select the first two cells of the line, starting from the clue's side.");
  const [down, across] = [Math.sign(second[0] - first[0]), Math.sign(second[1] - first[1])];
  const reach = Math.max(rows, columns);
  const all = range(2 * reach).map(
    (step) => [first[0] + (step - reach) * down, first[1] + (step - reach) * across] as const,
  );
  return all
    .filter(([row, column]) => row >= 0 && row < rows && column >= 0 && column < columns)
    .map(([row, column]) => nameOf(row, column));
}
