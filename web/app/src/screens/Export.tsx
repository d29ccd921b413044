import type { Format } from "gridpuzzle";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../engine/pool";
import { linkTo } from "../state/address";
import type { Shown } from "../state/session";
import { useTask } from "../state/tasks";
import { Field, Message } from "./parts";

const LINKS: [Format, string][] = [
  ["sudokupad", "SudokuPad"],
  ["fpuzzles", "f-puzzles"],
  ["puzzlink", "puzz.link"],
];

/** Prints a page that the engine made, in a frame that runs no script. */
export function print(page: string): void {
  document.querySelector("iframe.printer")?.remove();
  const frame = document.createElement("iframe");
  frame.className = "printer unseen";
  frame.title = "The page to print";
  frame.tabIndex = -1;
  frame.sandbox.add("allow-modals", "allow-same-origin");
  frame.srcdoc = page;
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Export({ shown: { work } }: { shown: Shown }): JSX.Element {
  const task = useTask();
  const [link, setLink] = useState("");
  const puzzle = work.puzzle.now;
  useEffect(() => setLink(""), [puzzle]);
  const convert = (format: Format, use: (text: string) => void): void => {
    setLink("");
    void task.run("Exporting", async (signal) =>
      use((await ask<{ text: string }>("convert", { puzzle, format }, signal)).text),
    );
  };
  const save = (format: Format): void => convert(format, (text) => download(`${work.title}.${format}`, text));
  return (
    <details>
      <summary>Share and export</summary>
      <div class="row">
        <button onClick={() => void linkTo(puzzle).then(setLink)}>This app</button>
        {LINKS.map(([format, title]) => (
          <button key={format} onClick={() => convert(format, setLink)}>
            {title}
          </button>
        ))}
        <button onClick={() => save("json")}>JSON</button>
        <button onClick={() => save("svg")}>SVG</button>
        <button onClick={() => convert("html", print)}>Print</button>
      </div>
      {link && (
        <div class="row">
          <Field label="Link">
            <input readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </Field>
          <button onClick={() => void task.run("Copying", () => navigator.clipboard.writeText(link))}>Copy</button>
          <a href={link} target="_blank" rel="noreferrer">
            Open
          </a>
        </div>
      )}
      <Message text={task.problem.value} />
    </details>
  );
}
