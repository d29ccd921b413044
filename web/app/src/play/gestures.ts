// Shading and drawing as on puzz.link. A whole drag is one move to undo.

import type { Gesture } from "../board/Board";
import { CELL, type Lookup, distance, distanceFrom, middle, nearest } from "../board/geometry";
import type { Place, Point, Unknown } from "../engine/types";
import { done } from "../state/history";
import { changePlay, current } from "../state/session";
import { withValue } from "./progress";

function valueOf({ name }: Unknown): number | null {
  return current.peek()?.work.play.now.values[name] ?? null;
}

function painter(): (unknown: Unknown, number: number | null) => void {
  let isFirst = true;
  return (unknown, number) => {
    if (valueOf(unknown) === number) return;
    changePlay((play) => {
      const now = withValue(play.now, [unknown.name], number);
      return isFirst ? done(play, now) : { ...play, now };
    });
    isFirst = false;
  };
}

/** From nothing through each drawn value to "not here", or backwards. */
function cycled(lookup: Lookup, unknown: Unknown, isBackwards = false): number | null {
  const drawn = lookup.layer(unknown).values.flatMap(({ number }) => (number ? number : []));
  const order = [null, ...drawn, 0];
  return order.at((order.indexOf(valueOf(unknown)) + (isBackwards ? -1 : 1)) % order.length) ?? null;
}

export function cycle(lookup: Lookup, unknown: Unknown | undefined): void {
  if (unknown?.given === null) painter()(unknown, cycled(lookup, unknown));
}

function openIn(lookup: Lookup, layer: number): Unknown[] {
  return lookup.scene.unknowns.filter((unknown) => unknown.layer === layer && unknown.given === null);
}

/** The first cell chooses what the whole drag paints. */
export function shade(lookup: Lookup, layer: number, point: Point, isBackwards: boolean): Gesture {
  const cells = openIn(lookup, layer);
  const paint = painter();
  let chosen: number | null | undefined;
  const move = ([x, y]: Point): void => {
    const cell = cells.find(({ from }) => Math.max(Math.abs(from[0] - x), Math.abs(from[1] - y)) <= CELL / 2);
    if (!cell) return;
    if (chosen === undefined) chosen = cycled(lookup, cell, isBackwards);
    paint(cell, chosen);
  };
  move(point);
  return { move };
}

/** A drag from end to end draws or rubs out pieces of line. A tap cycles one, and the other button crosses it out. */
export function draw(lookup: Lookup, layer: number, start: Point, isBackwards: boolean): Gesture {
  const pieces = openIn(lookup, layer);
  const ends = pieces.flatMap(({ from, to }) => [from, to]);
  const paint = painter();
  const endNear = (point: Point, reach: number): Point | undefined =>
    nearest(ends, (end) => distance(end, point), reach);
  let last = endNear(start, 0.72 * CELL);
  let rubsOut: boolean | undefined;
  let hasMoved = false;
  return {
    move(point) {
      hasMoved ||= distance(start, point) > CELL / 3;
      const [from, to] = [last, hasMoved ? endNear(point, 0.42 * CELL) : undefined];
      if (!to) return;
      last = to;
      const joins = (a: Point, b: Point): boolean => !!from && !distance(a, from) && !distance(b, to);
      const piece = pieces.find((it) => joins(it.from, it.to) || joins(it.to, it.from));
      if (!piece) return;
      const next = (valueOf(piece) ?? 0) + 1;
      const most = lookup.layer(piece).values.length - 1;
      rubsOut ??= next > most;
      paint(piece, isBackwards ? 0 : rubsOut ? null : Math.min(next, most));
    },
    end() {
      const far = (piece: Unknown): number => distanceFrom(piece, start) + distance(middle(piece), start) / 100;
      const piece = hasMoved ? undefined : nearest(pieces, far, 0.4 * CELL);
      if (piece) paint(piece, cycled(lookup, piece, isBackwards));
    },
  };
}

/** The piece of line on one side of a cell, or that leaves it that way. */
export function pieceBeside(
  lookup: Lookup,
  layer: number,
  { x, y }: Place,
  [across, down]: Point,
): Unknown | undefined {
  const point: Point = [x + (across * CELL) / 2, y + (down * CELL) / 2];
  return openIn(lookup, layer).find((piece) => !distanceFrom(piece, point));
}
