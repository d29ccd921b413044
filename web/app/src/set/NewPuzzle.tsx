import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/pool";
import { Field, Form, GenreField, Message } from "../screens/parts";
import { catalogue, openText } from "../state/session";
import { useTask } from "../state/tasks";

export function NewPuzzle({ isAlone = false }: { isAlone?: boolean }): JSX.Element {
  const task = useTask();
  const [family, setFamily] = useState("sudoku");
  const genres = catalogue.value?.genres ?? [];
  const genre = genres.find(({ name }) => name === family);
  const start = (field: (name: string) => string): Promise<void> =>
    task.run("Starting", async (signal) => {
      const size = [Number(field("rows")), Number(field("columns") || field("rows"))];
      await openText((await ask<{ puzzle: string }>("blank", { family, size }, signal)).puzzle, "set");
    });
  const side = (name: string, label: string, usual: number): JSX.Element => (
    <Field key={`${family} ${name}`} label={label}>
      <input name={name} type="number" min={1} max={200} defaultValue={usual} required />
    </Field>
  );
  return (
    <div class={isAlone ? "page" : undefined}>
      {isAlone && <h1>Set a puzzle</h1>}
      {genre && (
        <Form onSend={(field) => void start(field)}>
          <GenreField genres={genres} chosen={family} onChoose={setFamily} />
          {side("rows", genre.isSquare ? "Size" : "Rows", genre.size[0])}
          {!genre.isSquare && side("columns", "Columns", genre.size[1])}
          <button class="primary">Start</button>
        </Form>
      )}
      <Message text={task.problem.value} />
    </div>
  );
}
