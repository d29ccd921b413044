// Adding any kind of rule. Its fields are those of its JSON, so a new kind needs nothing here.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Genre, Rule, RuleKind } from "../engine/types";
import { Field, Form } from "../screens/parts";
import { type Shown, catalogue } from "../state/session";
import { type Edit, addRule, groupsOf, removeRule } from "./edits";
import { wholeLine } from "./places";

const ADVICE: Record<RuleKind["cells"], string> = {
  none: "It holds for the whole grid.",
  cells: "Select its cells; drag along a line from its start.",
  groups: "Select its cells group by group.",
  "from-outside": "Drag over the first two cells, from the clue's side.",
};

function shownAs(value: unknown): string {
  const isFlat = Array.isArray(value) && value.every((item) => typeof item === "number");
  return typeof value === "string" ? value : isFlat ? value.join(" ") : JSON.stringify(value);
}

/** A field's text as the same kind of value as its sample. An empty one is left out. */
function parsed(key: string, text: string, sample: unknown): unknown {
  if (!text.trim()) return undefined;
  if (typeof sample === "string") return text;
  const isFlat = Array.isArray(sample) && !text.includes("[");
  try {
    return JSON.parse(
      isFlat
        ? `[${text
            .trim()
            .split(/[\s,]+/)
            .join()}]`
        : text,
    );
  } catch {
    throw new Error(`Expected the ${key} to be written like ${shownAs(sample)}.`);
  }
}

interface Props {
  shown: Shown;
  genre: Genre;
  cells: string[];
  apply: (make: () => Edit) => void;
}

export function RuleTool({ shown, genre, cells, apply }: Props): JSX.Element | null {
  const kinds = (catalogue.value?.rules ?? []).toSorted((a, b) => a.name.localeCompare(b.name));
  const [name, setName] = useState(genre.usualRule ?? "cage");
  const kind = kinds.find((it) => it.name === name);
  if (!kind) return null;
  const fields = Object.entries(kind.template).filter(([key]) => !["type", "cells", "groups"].includes(key));

  const ruleOf = (field: (name: string) => string): Rule => {
    const rule: Rule = {
      type: name,
      ...Object.fromEntries(fields.map(([key, it]) => [key, parsed(key, field(key), it)])),
    };
    if (kind.cells === "none") return rule;
    if (!cells.length) throw new Error(ADVICE[kind.cells]);
    if (kind.cells === "groups") return { ...rule, groups: groupsOf(cells, field("sizes")) };
    return { ...rule, cells: kind.cells === "cells" ? cells : wholeLine(shown.scene, cells) };
  };
  const cellsOf = (rule: Rule): string[] => rule.cells ?? rule.groups?.flat() ?? [];
  const isListed = (rule: Rule): boolean => !cellsOf(rule).length || cellsOf(rule).some((cell) => cells.includes(cell));
  const words = (rule: Rule): string =>
    [rule.type, rule.target, cellsOf(rule).slice(0, 6).join(" ")].filter(Boolean).join(" ");

  return (
    <>
      <Form onSend={(field) => apply(() => addRule(ruleOf(field)))}>
        <Field label="Rule">
          <select value={name} onChange={(event) => setName(event.currentTarget.value)}>
            {kinds.map((it) => (
              <option key={it.name} value={it.name}>
                {it.name.replaceAll("-", " ")}
              </option>
            ))}
          </select>
        </Field>
        {fields.map(([key, sample]) => (
          <Field key={`${name} ${key}`} label={key}>
            <input
              name={key}
              defaultValue={shownAs(sample)}
              size={6}
              inputMode={typeof sample === "number" ? "numeric" : "text"}
            />
          </Field>
        ))}
        {kind.cells === "groups" && (
          <Field label="Sizes of the groups">
            <input name="sizes" placeholder="2 2" size={6} required />
          </Field>
        )}
        <button class="primary">Add</button>
      </Form>
      <p class="quiet">
        {kind.meaning}. {ADVICE[kind.cells]} Select a cell to list its rules.
      </p>
      <ul class="library">
        {shown.data.rules?.filter(isListed).map((rule, index) => (
          <li key={index}>
            <span class="title">{words(rule)}</span>
            <button class="small" aria-label={`Remove ${words(rule)}`} onClick={() => apply(() => removeRule(rule))}>
              Remove
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
