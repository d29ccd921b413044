// What is set in words: the title, a genre's number, and the JSON itself for all the rest.

import type { JSX } from "preact";
import type { Genre } from "../engine/types";
import { Field, Form } from "../screens/parts";
import { done } from "../state/history";
import { type Shown, editPuzzle } from "../state/session";
import { edit } from "./edits";
import { NewPuzzle } from "./NewPuzzle";

interface Props {
  shown: Shown;
  genre: Genre | undefined;
  attempt: (change: () => Promise<void>) => void;
}

export function Details({ shown: { data, work }, genre, attempt }: Props): JSX.Element {
  const parameter = genre?.parameter;
  const save = (field: (name: string) => string): Promise<void> =>
    edit((puzzle) => {
      for (const key of ["name", "author", "rules_text"]) puzzle[key] = field(key) || undefined;
      if (parameter) puzzle[parameter] = Number(field("parameter"));
    });
  return (
    <>
      <details>
        <summary>Title and rules text</summary>
        <Form key={work.puzzle.now} onSend={(field) => attempt(() => save(field))}>
          <Field label="Title">
            <input name="name" defaultValue={data.name} />
          </Field>
          <Field label="Author">
            <input name="author" defaultValue={data.author} />
          </Field>
          {parameter && (
            <Field label={`How many ${parameter}`}>
              <input name="parameter" type="number" min={1} defaultValue={Number(data[parameter])} required />
            </Field>
          )}
          <div class="wide">
            <Field label="The rules in your words, for players">
              <textarea name="rules_text" rows={3} defaultValue={data.rules_text} />
            </Field>
          </div>
          <button>Save</button>
        </Form>
      </details>
      <details>
        <summary>Edit as JSON</summary>
        <Form
          key={work.puzzle.now}
          onSend={(field) => attempt(() => editPuzzle((it) => done(it.work.puzzle, field("json"))))}
        >
          <div class="wide">
            <Field label="Layers, digits and all else that a puzzle can have">
              <textarea name="json" rows={8} spellcheck={false} defaultValue={work.puzzle.now} />
            </Field>
          </div>
          <button>Apply JSON</button>
        </Form>
      </details>
      <details>
        <summary>New puzzle</summary>
        <NewPuzzle />
      </details>
    </>
  );
}
