// Selecting cells as in SudokuPad: drag or use the arrows, with Shift or Ctrl to add.

import { type Signal, signal } from "@preact/signals";
import type { Place, Point } from "../engine/types";
import type { Gesture } from "./Board";
import { STEPS, placeAt, placeBeyond } from "./geometry";

export class Selection {
  /** In the order in which they were picked, which is that of a line. */
  readonly names: Signal<string[]> = signal([]);
  readonly cursor: Signal<Place | null> = signal(null);
  /** For a touch screen, which has no Shift. */
  readonly isAdding = signal(false);

  press(places: Place[], point: Point, event: PointerEvent): Gesture | undefined {
    const adds = event.shiftKey || event.ctrlKey || event.metaKey || this.isAdding.value;
    const first = placeAt(places, point);
    const removes = adds && this.names.value.includes(first?.name ?? "");
    if (!adds) this.names.value = [];
    const visit = (place: Place | undefined): void => {
      if (!place) return;
      this.cursor.value = place;
      if (removes) this.names.value = this.names.value.filter((name) => name !== place.name);
      else this.add(place);
    };
    visit(first);
    return { move: (next) => visit(placeAt(places, next, true)) };
  }

  /** Whether the key was one of its own. */
  key(places: Place[], event: KeyboardEvent): boolean {
    const step = STEPS[event.key];
    const isCommand = event.ctrlKey || event.metaKey;
    if (step) {
      const from = this.cursor.value;
      const next = from ? (placeBeyond(places, from, step) ?? from) : places[0];
      if (!event.shiftKey && !isCommand) this.names.value = [];
      this.cursor.value = next ?? null;
      if (next) this.add(next);
    } else if (event.key === "Escape") {
      this.names.value = [];
    } else if (event.key === "a" && isCommand) {
      this.names.value = places.map(({ name }) => name);
    } else {
      return false;
    }
    return true;
  }

  among(places: Place[]): Place[] {
    const byName = new Map(places.map((place) => [place.name, place]));
    return this.names.value.flatMap((name) => byName.get(name) ?? []);
  }

  private add({ name }: Place): void {
    if (!this.names.value.includes(name)) this.names.value = [...this.names.value, name];
  }
}

/** Joins the digits of a number that is typed quickly into the same cells. */
export class Typing {
  private text = "";
  private where = "";
  private time = 0;

  /** All that has been typed, if `fits` it, and otherwise this symbol alone. */
  add(symbol: string, where: string[], fits: (text: string) => boolean): string {
    const goesOn = this.where === where.join() && performance.now() - this.time < 1500 && fits(this.text + symbol);
    this.text = goesOn ? this.text + symbol : symbol;
    this.where = where.join();
    this.time = performance.now();
    return this.text;
  }
}

/** "undo", "redo" or nothing. */
export function historyKey(event: KeyboardEvent): "undo" | "redo" | undefined {
  if (!event.ctrlKey && !event.metaKey) return undefined;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" ? "redo" : undefined;
}
