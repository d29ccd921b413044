// Finding things on a scene by name and by place.

import type { Layer, Place, Point, Scene, Unknown } from "../engine/types";

export const CELL = 60;

export const STEPS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function distance([x, y]: Point, [u, v]: Point): number {
  return Math.hypot(x - u, y - v);
}

export function middle({ from, to }: Unknown): Point {
  return [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
}

/** How far a point is from an unknown that runs across or down. */
export function distanceFrom({ from, to }: Unknown, [x, y]: Point): number {
  const within = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
  return distance([x, y], [within(x, from[0], to[0]), within(y, from[1], to[1])]);
}

export function nearest<Item>(items: Item[], far: (item: Item) => number, reach = Infinity): Item | undefined {
  let best: Item | undefined;
  for (const item of items) {
    const own = far(item);
    if (own <= reach) [best, reach] = [item, own];
  }
  return best;
}

/** Near its corners a cell does not count, so that a diagonal drag misses the cells beside it. */
export function placeAt(places: Place[], point: Point, isDrag = false): Place | undefined {
  return nearest(places, ({ x, y }) => distance([x, y], point), (isDrag ? 0.5 : 0.71) * CELL);
}

/** The nearest place in a direction. Countries stand in no rows, so it need not be straight ahead. */
export function placeBeyond(places: Place[], from: Place, [across, down]: Point): Place | undefined {
  const ahead = ({ x, y }: Place): number => (x - from.x) * across + (y - from.y) * down;
  const aside = ({ x, y }: Place): number => Math.abs((x - from.x) * down + (y - from.y) * across);
  return nearest(
    places.filter((place) => ahead(place) > 0),
    (place) => ahead(place) + 4 * aside(place),
  );
}

export class Lookup {
  private readonly indexes: Map<string, number>;
  private readonly places: Map<string, Place>;
  private readonly spots: Map<string, Unknown>;

  constructor(readonly scene: Scene) {
    this.indexes = new Map(scene.unknowns.map(({ name }, index) => [name, index]));
    this.places = new Map(scene.cells.map((place) => [place.name, place]));
    this.spots = new Map(scene.unknowns.map((unknown) => [`${unknown.layer} ${middle(unknown)}`, unknown]));
  }

  index(name: string): number {
    return this.indexes.get(name) ?? -1;
  }

  unknown(name: string): Unknown | undefined {
    return this.scene.unknowns[this.index(name)];
  }

  /** That of a layer in a cell. */
  unknownIn(layer: number, cell: string): Unknown | undefined {
    const place = this.places.get(cell);
    return place && this.spots.get(`${layer} ${place.x},${place.y}`);
  }

  layer({ layer }: Unknown): Layer {
    return this.scene.layers[layer] ?? { kind: "number", title: "", values: [] };
  }

  label(unknown: Unknown, number: number): string {
    return this.layer(unknown).values.find((value) => value.number === number)?.label ?? String(number);
  }

  /** The ends of a cell or an unknown. */
  ends(name: string): [Point, Point] | undefined {
    const place = this.places.get(name);
    const unknown = this.unknown(name);
    if (unknown) return [unknown.from, unknown.to];
    const point: Point | undefined = place && [place.x, place.y];
    return point && [point, point];
  }
}
