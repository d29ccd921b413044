// The controls of each of a setter's tools.

import type { JSX } from "preact";
import type { Genre } from "../engine/types";
import { Field, Form } from "../screens/parts";
import type { Shown } from "../state/session";
import { type Edit, block, fog, given, givenColour, mark, region } from "./edits";
import { RuleTool } from "./RuleTool";

export type Tool = "Givens" | "Marks" | "Rules" | "Regions" | "Blocks" | "Fog";

/** With more values than this, they are typed. */
const MOST_KEYS = 16;

export function toolsOf(genre: Genre): Tool[] {
  const offers: [Tool, unknown][] = [
    ["Givens", genre.givens],
    ["Marks", genre.marks !== "none"],
    ["Rules", genre.takesRules],
    ["Regions", genre.hasRooms || genre.takesRegions],
    ["Blocks", genre.takesBlocks],
    ["Fog", genre.isSquare],
  ];
  return offers.filter(([, isOffered]) => isOffered).map(([tool]) => tool);
}

/** The edit that prints a text with the tool for givens or for marks. */
export function printing(tool: Tool, genre: Genre, names: string[], text: string): Edit {
  if (!names.length) throw new Error("Select a place on the board first.");
  return tool === "Marks" ? mark(genre, names, text) : given(genre.givens?.key ?? "givens", names, text);
}

interface Props {
  tool: Tool;
  shown: Shown;
  genre: Genre;
  names: string[];
  apply: (make: () => Edit) => void;
}

function Printing({ tool, shown, genre, names, apply }: Props): JSX.Element {
  const print = (text: string): void => apply(() => printing(tool, genre, names, text));
  const numbers = shown.scene.layers.find(({ kind }) => kind === "number")?.values ?? [];
  const digits = genre.givens?.key === "givens" && numbers.length <= MOST_KEYS ? numbers.map(({ label }) => label) : [];
  const keys = tool === "Givens" ? [...digits.filter((label) => label !== "-"), ...(genre.givens?.symbols ?? [])] : [];
  const colours = tool === "Givens" ? ((shown.data.colours ?? []) as string[]) : [];
  const markAdvice = genre.marks === "lists" ? "Numbers with spaces between" : "A number or a letter";
  const erase = (
    <button type="button" aria-label="Erase" onClick={() => print("")}>
      ⌫
    </button>
  );
  if (tool === "Marks" && genre.marks === "dots")
    return <p class="quiet">Tap to add or remove a dot. Keys: arrows and Space.</p>;
  if (!keys.length) {
    return (
      <Form onSend={(field) => print(field("text"))}>
        <Field label={tool === "Marks" ? markAdvice : (genre.givens?.advice ?? "")}>
          <input name="text" autocomplete="off" size={8} />
        </Field>
        <button class="primary">Put</button>
        {erase}
      </Form>
    );
  }
  return (
    <>
      <div class={digits.length ? "keys" : "row"} role="group" aria-label="Givens">
        {keys.map((key) => (
          <button key={key} onClick={() => print(key)}>
            {key}
          </button>
        ))}
        {erase}
      </div>
      {colours.length > 0 && (
        <div class="row" role="group" aria-label="Given colours">
          {[...colours, ""].map((colour) => (
            <button key={colour} onClick={() => apply(() => givenColour(names, colour))}>
              {colour || "No colour"}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function ToolPanel(props: Props): JSX.Element {
  const { tool, shown, genre, names, apply } = props;
  const action = (label: string, make: () => Edit, isEnabled = names.length > 0): JSX.Element => (
    <button disabled={!isEnabled} onClick={() => apply(make)}>
      {label}
    </button>
  );
  switch (tool) {
    case "Givens":
    case "Marks":
      return <Printing {...props} />;
    case "Rules":
      return <RuleTool shown={shown} genre={genre} cells={names} apply={apply} />;
    case "Regions":
      return (
        <div class="row">
          {action("Make the selection a region", () => region(genre, names))}
          {!genre.hasRooms && action("Usual regions", () => (puzzle) => delete puzzle.regions, !!shown.data.regions)}
        </div>
      );
    case "Blocks":
      return <div class="row">{action("Block or open the selection", () => block(genre, names))}</div>;
    case "Fog":
      return (
        <div class="row">
          {action("Fog all but the selection", () => fog(names))}
          {action("No fog", () => fog([]), shown.scene.hasFog)}
        </div>
      );
  }
}
