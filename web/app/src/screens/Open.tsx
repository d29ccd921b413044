import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { catalogue, current, openFile, openText, openWork, opening, starting } from "../state/session";
import { allStored, forget } from "../state/work";
import { Field, Form, Message, byTitle } from "./parts";

function Library(): JSX.Element | null {
  const [works, setWorks] = useState(allStored);
  const remove = (id: string, title: string): void => {
    if (!confirm(`Delete ${title}, with your work on it?`)) return;
    forget(id);
    if (current.value?.work.id === id) current.value = null;
    setWorks(allStored());
  };
  if (!works.length) return null;
  return (
    <section>
      <h2>Your puzzles</h2>
      <ul class="library">
        {works.map((work) => (
          <li key={work.id}>
            <button class="title" onClick={() => void openWork(work, "play")}>
              {work.title}
            </button>
            <span class="quiet">{new Date(work.updated).toLocaleDateString()}</span>
            <button class="small" aria-label={`Delete ${work.title}`} onClick={() => remove(work.id, work.title)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Open(): JSX.Element {
  const genres = byTitle(catalogue.value?.genres ?? []);
  const choose = ({ files }: HTMLInputElement): void => void (files?.[0] && openFile(files[0]));
  return (
    <div class="page">
      <h1>Open a puzzle</h1>
      <Form onSend={(field) => void openText(field("text"), "play", { family: field("family") || undefined })}>
        <div class="wide">
          <Field label="Paste a link, a grid or the text of a file. You can also drop a file anywhere.">
            <textarea name="text" rows={4} required spellcheck={false} placeholder="https://puzz.link/p?masyu/…" />
          </Field>
        </div>
        <Field label="A bare grid is a">
          <select name="family">
            <option value="">Sudoku, unless it says</option>
            {genres.map(({ name, title }) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </Field>
        <button class="primary">Open it</button>
        <label class="button">
          Choose a file
          <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
        </label>
      </Form>
      <Message text={opening.problem.value || starting.problem.value} />
      <Library />
      <section>
        <h2>Examples</h2>
        <div class="row examples">
          {genres.map(({ name, title, example }) => (
            <button key={name} onClick={() => void openText(example)}>
              {title}
            </button>
          ))}
        </div>
      </section>
      <p class="quiet">Everything runs in this browser, and works offline. Nothing is sent anywhere.</p>
    </div>
  );
}
