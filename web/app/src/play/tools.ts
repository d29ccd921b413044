// The tools that a puzzle's layers call for, and what the keys and the pad do with them.

import { signal } from "@preact/signals";
import type { Gesture } from "../board/Board";
import { type Lookup, STEPS } from "../board/geometry";
import { Selection, Typing, historyKey } from "../board/selection";
import type { Layer, Point, Unknown } from "../engine/types";
import { done, redone, undone } from "../state/history";
import { changePlay } from "../state/session";
import type { Progress } from "../state/work";
import { cycle, draw, pieceBeside, shade } from "./gestures";
import { erased, withMark, withValue } from "./progress";

export interface Tool {
  kind: "values" | "corner" | "centre" | "colours" | "state" | "line";
  layer: number;
  title: string;
}

/** Each has a letter too, which is drawn with it. */
export const COLOURS = [
  "#ffb3b3",
  "#ffd59e",
  "#fff3a0",
  "#bfeeb0",
  "#a6e9e2",
  "#b3d1ff",
  "#d9c2ff",
  "#ffc2ec",
  "#d4d4d4",
];
const SHORTCUTS: Record<string, Tool["kind"]> = { z: "values", x: "corner", c: "centre", v: "colours" };

function toolsOf({ kind, title }: Layer, layer: number, layers: Layer[]): Tool[] {
  const name = title.replace(/^a /, "").replace(/^./, (first) => first.toUpperCase());
  if (kind === "state") return [{ kind, layer, title: name.length > 1 ? name : "Diagonal" }];
  if (kind === "line") return [{ kind, layer, title: name }];
  if (layers.findIndex((it) => it.kind === "number") !== layer) return [{ kind: "values", layer, title: `${name}s` }];
  return [
    { kind: "values", layer, title: name },
    { kind: "corner", layer, title: "Corner" },
    { kind: "centre", layer, title: "Centre" },
  ];
}

function play(move: (progress: Progress) => Progress): void {
  changePlay((history) => done(history, move(history.now)));
}

export class Hand {
  readonly tools: Tool[];
  readonly tool;
  readonly selection = new Selection();
  private readonly typing = new Typing();

  constructor(private readonly lookup: Lookup) {
    const highlight: Tool = { kind: "colours", layer: -1, title: "Highlight" };
    this.tools = [...lookup.scene.layers.flatMap(toolsOf), highlight];
    this.tool = signal(this.tools[0] ?? highlight);
  }

  press(point: Point, event: PointerEvent): Gesture | undefined {
    const { kind, layer } = this.tool.value;
    if (kind === "state") return shade(this.lookup, layer, point, event.button === 2);
    if (kind === "line") return draw(this.lookup, layer, point, event.button === 2);
    return this.selection.press(this.lookup.scene.cells, point, event);
  }

  /** Enters a number with a tool. Entering it again takes it back. */
  enter(number: number, { kind, layer }: Tool = this.tool.value): void {
    const names = kind === "colours" ? this.selection.names.value : this.selected(layer).map(({ name }) => name);
    if (!names.length || kind === "state" || kind === "line") return;
    if (kind !== "values") return play((progress) => withMark(progress, kind, names, number));
    play((it) => withValue(it, names, names.every((name) => it.values[name] === number) ? null : number));
  }

  /** Whether the symbol is, or goes on to make, the label of a value. */
  type(symbol: string, tool: Tool = this.tool.value): boolean {
    const colours = COLOURS.map((_, number) => ({ number, label: String(number + 1) }));
    const values = tool.kind === "colours" ? colours : (this.lookup.scene.layers[tool.layer]?.values ?? []);
    const named = (text: string): number | undefined =>
      values.find(({ label }) => label.toLowerCase() === text)?.number;
    const fits = (text: string): boolean => tool.kind === "values" && named(text) !== undefined;
    const number = named(this.typing.add(symbol.toLowerCase(), this.selection.names.value, fits));
    if (number !== undefined) this.enter(number, tool);
    return number !== undefined;
  }

  erase(): void {
    const { kind, layer } = this.tool.value;
    const names = [...this.selection.names.value, ...this.selected(layer).map(({ name }) => name)];
    play((progress) => erased(progress, names, kind === "state" || kind === "line" ? "values" : kind));
  }

  /** Whether the key did anything. */
  key(event: KeyboardEvent): boolean {
    const { kind, layer } = this.tool.value;
    const [step, cursor, history] = [STEPS[event.key], this.selection.cursor.value, historyKey(event)];
    if (history) changePlay(history === "undo" ? undone : redone);
    else if (kind === "line" && step && cursor && event.shiftKey)
      cycle(this.lookup, pieceBeside(this.lookup, layer, cursor, step));
    else if (kind === "state" && cursor && [" ", "Enter"].includes(event.key))
      cycle(this.lookup, this.lookup.unknownIn(layer, cursor.name));
    else if (["Delete", "Backspace"].includes(event.key)) this.erase();
    else return this.selection.key(this.lookup.scene.cells, event) || this.symbolKey(event);
    return true;
  }

  private symbolKey(event: KeyboardEvent): boolean {
    const isCommand = event.ctrlKey || event.metaKey;
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (digit) {
      const held = isCommand ? (event.shiftKey ? "colours" : "centre") : event.shiftKey ? "corner" : undefined;
      return this.type(
        digit,
        this.tools.find((tool) => tool.kind === held),
      );
    }
    if (event.key.length > 1 || isCommand || event.altKey) return false;
    if (this.type(event.key)) return true;
    const tool = this.tools.find(({ kind }) => kind === SHORTCUTS[event.key]);
    if (tool) this.tool.value = tool;
    return tool !== undefined;
  }

  private selected(layer: number): Unknown[] {
    const unknowns = this.selection.names.value.flatMap((name) => this.lookup.unknownIn(layer, name) ?? []);
    return unknowns.filter(({ given }) => given === null);
  }
}
