import type { Generated } from "gridpuzzle";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/pool";
import { catalogue, openText, opening } from "../state/session";
import { useTask } from "../state/tasks";
import { print } from "./Export";
import { Field, Form, GenreField, Message } from "./parts";

const LEVELS = ["easy", "medium", "hard", "expert", "extreme"];
const MOST_COPIES = 24;

export function Generate(): JSX.Element {
  const task = useTask();
  const [family, setFamily] = useState("sudoku");
  const [isForPrint, setForPrint] = useState(false);
  const genres = catalogue.value?.genres.filter((genre) => genre.generates) ?? [];
  const sides = genres.find(({ name }) => name === family)?.generates;

  const make = (field: (name: string) => string): Promise<void> =>
    task.run("Generating", async (signal, stage) => {
      const side = Number(field("side"));
      const options = { family, size: [side, side], difficulty: field("difficulty") || undefined };
      const count = isForPrint ? Number(field("count")) : 1;
      const puzzles: string[] = [];
      for (const seed of crypto.getRandomValues(new Uint32Array(count))) {
        if (count > 1) stage(`Generating ${puzzles.length + 1} of ${count}`);
        puzzles.push(JSON.stringify(await ask<Generated>("generate", { ...options, seed }, signal)));
      }
      if (isForPrint) print((await ask<{ text: string }>("sheets", { puzzles }, signal)).text);
      else await openText(puzzles.join());
    });

  return (
    <div class="page">
      <h1>Generate a puzzle</h1>
      <p class="quiet">Each one is new, and proved to have one solution.</p>
      <Form onSend={(field) => void make(field)}>
        <GenreField genres={genres} chosen={family} onChoose={setFamily} />
        <Field label="Size">
          <input
            key={`${family} ${!sides}`}
            name="side"
            type="number"
            min={sides?.least}
            max={sides?.most}
            defaultValue={sides?.usual}
            required
          />
        </Field>
        <Field label="Difficulty">
          <select name="difficulty">
            <option value="">usual</option>
            {LEVELS.map((level) => (
              <option key={level}>{level}</option>
            ))}
          </select>
        </Field>
        <Field label="How many to print">
          <input name="count" type="number" min={1} max={MOST_COPIES} defaultValue={4} required />
        </Field>
        <div class="row wide">
          <button class="primary" disabled={!sides} onClick={() => setForPrint(false)}>
            Play one
          </button>
          <button disabled={!sides} onClick={() => setForPrint(true)}>
            Print with answers
          </button>
        </div>
      </Form>
      <Message text={task.problem.value || opening.problem.value} />
    </div>
  );
}
