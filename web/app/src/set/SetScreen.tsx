import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board, type Gesture } from "../board/Board";
import { Candidates, Frames, Square, Values, areLegible } from "../board/drawing";
import { CELL, Lookup, placeAt } from "../board/geometry";
import { Selection, Typing, historyKey } from "../board/selection";
import type { Point, Unknown } from "../engine/types";
import { Export } from "../screens/Export";
import { Heading, Message, Stage } from "../screens/parts";
import { Rules } from "../screens/Reading";
import { VerdictLine } from "../screens/Verdict";
import { redone, undone } from "../state/history";
import { type Shown, catalogue, editPuzzle } from "../state/session";
import { messageOf } from "../state/tasks";
import { Findings, useAnalysis } from "./analysis";
import { Details } from "./Details";
import { type Edit, edit, mark } from "./edits";
import { spotsOf } from "./places";
import { type Tool, ToolPanel, printing, toolsOf } from "./ToolPanel";

/** What all the solutions agree on, and what is left elsewhere. */
function Possible({
  lookup,
  possible,
  isOver,
}: {
  lookup: Lookup;
  possible: number[][];
  isOver: boolean;
}): JSX.Element {
  const settled = (_: Unknown, index: number): number | undefined =>
    possible[index]?.length === 1 ? possible[index][0] : undefined;
  const left = (unknown: Unknown, index: number): JSX.Element | false => {
    const numbers = possible[index] ?? [];
    const isShown = isOver && numbers.length > 1 && areLegible(lookup, unknown, numbers);
    return isShown && <Candidates key={unknown.name} lookup={lookup} unknown={unknown} numbers={numbers} />;
  };
  return (
    <g opacity={0.75}>
      <Values lookup={lookup} valueOf={settled} isOver={isOver} />
      {lookup.scene.unknowns.map(left)}
    </g>
  );
}

export function SetScreen({ shown }: { shown: Shown }): JSX.Element {
  const { scene, work, data } = shown;
  const genre = catalogue.value?.genres.find(({ name }) => name === data.family);
  const tools = genre ? toolsOf(genre) : [];
  const [picked, setTool] = useState<Tool>();
  const tool = picked ?? tools[0];
  const lookup = useMemo(() => new Lookup(scene), [scene]);
  const [selection, typing] = useMemo(() => [new Selection(), new Typing()] as const, []);
  const [problem, setProblem] = useState("");
  const [showsPossible, setShowsPossible] = useState(true);
  const [analysis, analysisProblem] = useAnalysis(shown);
  const spots = genre ? spotsOf(genre, scene) : [];
  const places = tool === "Marks" ? spots : scene.cells;
  const selected = selection.among(places);
  const names = selected.map(({ name }) => name);
  const hasDots = tool === "Marks" && genre?.marks === "dots";

  const attempt = (change: () => Promise<void>): void => {
    setProblem("");
    new Promise<void>((resolve) => resolve(change())).catch((error: unknown) => setProblem(messageOf(error)));
  };
  const apply = (make: () => Edit): void => attempt(() => edit(make()));
  const travel = (way: "undo" | "redo"): void =>
    attempt(() => editPuzzle((it) => (way === "undo" ? undone : redone)(it.work.puzzle)));
  const press = (point: Point, event: PointerEvent): Gesture | undefined => {
    const dot = hasDots ? placeAt(spots, point) : undefined;
    if (!genre || !dot) return selection.press(places, point, event);
    apply(() => mark(genre, [dot.name], ""));
    return undefined;
  };
  const print = (text: string): void => {
    const names = selection.among(places).map(({ name }) => name);
    if (genre && tool) apply(() => printing(tool === "Marks" ? tool : "Givens", genre, names, text));
  };
  const key = (event: KeyboardEvent): boolean => {
    const way = historyKey(event);
    const labels =
      genre?.givens?.key === "givens" && tool !== "Marks"
        ? scene.layers[0]?.values.map(({ label }) => label)
        : undefined;
    const fits = (text: string): boolean => labels?.includes(text) ?? text.length < 12;
    const symbol = genre?.givens?.symbols[Number(event.key) - 1];
    if (way) travel(way);
    else if (selection.key(places, event)) return true;
    else if (["Delete", "Backspace"].includes(event.key) || (hasDots && event.key === " ")) print("");
    else if (event.key.length > 1 || event.ctrlKey || event.metaKey || event.altKey) return false;
    else print(tool !== "Marks" && symbol ? symbol : typing.add(event.key, selection.names.value, fits));
    return true;
  };

  const possible = showsPossible ? analysis.possible : undefined;
  const board = (
    <Board
      scene={scene}
      label={`${work.title}, to edit. The arrow keys move, and typing prints.`}
      margin={genre?.sides.length ? CELL : genre?.marks === "points" ? CELL / 3 : 0}
      under={possible && <Possible lookup={lookup} possible={possible} isOver={false} />}
      spoken={selection.cursor.value?.name}
      onPress={press}
      onKey={key}
    >
      {possible && <Possible lookup={lookup} possible={possible} isOver />}
      <Frames lookup={lookup} names={analysis.clash?.flatMap(({ cells }) => cells) ?? []} kind="fault" />
      {tool === "Marks" && !hasDots && spots.map((spot) => <Square key={spot.name} at={spot} kind="spot" inset={14} />)}
      {selected.map((place) => (
        <Square key={place.name} at={place} kind="selected" inset={tool === "Marks" ? 14 : 3} />
      ))}
      {tool === "Rules" && <polyline class="trail" points={selected.map(({ x, y }) => `${x},${y}`).join(" ")} />}
    </Board>
  );
  return (
    <Stage board={board}>
      <section class="pad" aria-label="Tools">
        <div class="segments" role="group" aria-label="Tool">
          {tools.map((own) => (
            <button key={own} aria-pressed={own === tool} onClick={() => setTool(own)}>
              {own}
            </button>
          ))}
        </div>
        {genre && tool && <ToolPanel tool={tool} shown={shown} genre={genre} names={names} apply={apply} />}
        <Message text={problem} />
        <div class="row">
          <button disabled={!work.puzzle.past.length} onClick={() => travel("undo")}>
            Undo
          </button>
          <button disabled={!work.puzzle.future.length} onClick={() => travel("redo")}>
            Redo
          </button>
          <button
            aria-pressed={selection.isAdding.value}
            onClick={() => (selection.isAdding.value = !selection.isAdding.value)}
          >
            Select several
          </button>
        </div>
      </section>
      <Heading shown={shown} />
      <VerdictLine shown={shown}>
        <button aria-pressed={showsPossible} onClick={() => setShowsPossible(!showsPossible)}>
          True candidates
        </button>
      </VerdictLine>
      <Findings analysis={analysis} />
      <Message text={analysisProblem} />
      <Rules shown={shown} />
      <Export shown={shown} />
      <Details shown={shown} genre={genre} attempt={attempt} />
    </Stage>
  );
}
