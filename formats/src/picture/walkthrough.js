// Steps through a solve, and through the working of each step, with the words and the picture in step.
/* global Board */
"use strict";

const NO_STEP = { cells: [], candidates: [], links: [], proof: [], placements: [], eliminations: [] };
const ARROW = " -> ";

// A move is a line of the working with its links. Where a line is a chain, each of its links is a move.
function movesOf(step) {
  const lines = step.proof.length || !step.links.length ? step.proof : [""];
  return lines.flatMap((text, line) => {
    const links = step.links.filter((link) => link.line === line);
    const isChain = links.length > 1 && text.split(ARROW).length === links.length + 1;
    return isChain ? links.map((link, part) => ({ line, part, links: [link] })) : [{ line, links }];
  });
}

class Walk {
  constructor(section, number) {
    const puzzle = JSON.parse(section.querySelector("script").textContent);
    this.section = section;
    this.key = number ? `step${number + 1}` : "step";
    this.steps = puzzle.steps;
    this.view = section.querySelector(".board");
    this.board = new Board(this.view.querySelector("svg"), puzzle);
    this.slider = section.querySelector("input");
    this.last = this.steps.length + 1;
    this.slider.max = this.last;
    this.slider.oninput = () => this.show(Number(this.slider.value));
    for (const button of section.querySelectorAll("[data-go]")) button.onclick = () => this.go(button.dataset.go);
    section.querySelector(".zoom").onclick = (event) => {
      event.target.setAttribute("aria-pressed", this.view.classList.toggle("zoomed"));
      this.follow();
    };
    this.recall();
  }

  // The address keeps the place, as in #step=7.3 for the third move of the seventh step.
  recall() {
    const [at, move] = (new URLSearchParams(location.hash.slice(1)).get(this.key) ?? "").split(".");
    const within = (text, most) => Math.min(Math.max(parseInt(text, 10) || 0, 0), most);
    const step = within(at, this.last);
    this.show(step, within(move, movesOf(this.steps[step - 1] ?? NO_STEP).length));
  }

  remember() {
    const places = new URLSearchParams(location.hash.slice(1));
    if (this.at) places.set(this.key, this.move ? `${this.at}.${this.move}` : this.at);
    else places.delete(this.key);
    if (`${places}` !== location.hash.slice(1)) history.replaceState(null, "", `#${places}`);
  }

  // Move 0 is the step as a whole. The working leads back to it.
  target(where) {
    const { at, move, last } = this;
    return {
      first: [0, 0],
      back: [Math.max(at - 1, 0), 0],
      next: [Math.min(at + 1, last), 0],
      last: [last, 0],
      up: [at, Math.max(move - 1, 0)],
      down: [at, (move + 1) % (this.moves.length + 1)],
    }[where];
  }

  go(where) {
    this.show(...this.target(where));
  }

  // Page 0 is the start, page n shows step n about to happen, and the last page is the end.
  show(at, move = 0) {
    this.at = this.slider.value = at;
    this.move = move;
    const state = this.board.unknowns.map((unknown) => ({ values: new Set(unknown.values), placed: unknown.placed }));
    for (const step of this.steps.slice(0, Math.max(at - 1, 0))) {
      for (const [index, value] of [...step.eliminations, ...step.consequences]) state[index].values.delete(value);
      for (const [index, value] of step.placements) state[index].placed = value;
    }
    const step = this.steps[at - 1];
    this.moves = movesOf(step ?? NO_STEP);
    this.board.draw(state, step ?? NO_STEP, move ? this.moves.slice(0, move) : this.moves, move > 0);
    this.tell(step);
    this.tellWorking(step?.proof ?? []);
    this.follow();
    for (const button of this.section.querySelectorAll("[data-go]")) {
      button.setAttribute("aria-disabled", `${this.target(button.dataset.go)}` === `${at},${move}`);
    }
    // Browsers limit how often the address may change, and the slider would pass that.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.remember(), 100);
  }

  // A zoomed board scrolls to what the step changes. The page itself stays still.
  follow() {
    const change = this.board.layer.querySelector(".placed, .removed, .current circle")?.getBoundingClientRect();
    if (!change) return;
    const view = this.view.getBoundingClientRect();
    this.view.scrollBy(change.x - view.x - view.width / 2, change.y - view.y - view.height / 2);
  }

  tell(step) {
    const { board } = this;
    const list = (verb, sign, marks) => {
      const labels = new Map();
      for (const [index, value] of marks) labels.set(index, [...(labels.get(index) ?? []), board.label(index, value)]);
      const items = [...labels].map(([index, values]) => `${board.unknowns[index].name} ${sign} ${values.join(", ")}`);
      return items.length ? `${verb}: ${items.join("; ")}` : "";
    };
    const start = ["Start", board.verdict, "Step with the buttons, the slider or the arrow keys."];
    const texts = step
      ? [`Step ${this.at} of ${this.steps.length}: ${step.technique}`, step.reason,
         list("Places", "=", step.placements), list("Removes", "≠", step.eliminations)]
      : this.at === 0 ? start : ["End", board.verdict];
    this.section.querySelectorAll(".account > *").forEach((line, at) => (line.textContent = texts[at] ?? ""));
  }

  tellWorking(proof) {
    const current = this.moves[this.move - 1];
    const list = this.section.querySelector(".working ol");
    const item = (text, line) => {
      const element = document.createElement("li");
      element.style.paddingLeft = `${0.4 * text.search(/\S/)}em`;
      element.onclick = () => this.show(this.at, this.moves.findIndex((move) => move.line === line) + 1);
      if (current?.line !== line) {
        element.textContent = text;
        return element;
      }
      const parts = text.split(ARROW);
      const [from, to] = current.part === undefined ? [0, parts.length] : [current.part, current.part + 2];
      const mark = document.createElement("mark");
      mark.textContent = parts.slice(from, to).join(ARROW);
      element.append([...parts.slice(0, from), ""].join(ARROW), mark, ["", ...parts.slice(to)].join(ARROW));
      element.setAttribute("aria-current", "step");
      return element;
    };
    list.replaceChildren(...proof.map(item));
    this.section.querySelector(".working").hidden = !proof.length;
    list.scrollTop = (list.querySelector("[aria-current]")?.offsetTop ?? 0) - list.clientHeight / 3;
  }
}

const walks = [...document.querySelectorAll(".walk")].map((section, number) => new Walk(section, number));

addEventListener("hashchange", () => walks.forEach((walk) => walk.recall()));

// Keys go to the puzzle that fills most of the window. Up and down scroll the page unless there is a working.
document.addEventListener("keydown", (event) => {
  const keys = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", ArrowUp: "up", ArrowDown: "down" };
  const where = keys[event.key];
  if (!where || !walks.length || event.altKey || event.ctrlKey || event.metaKey) return;
  const inView = ({ section }) => {
    const { top, bottom } = section.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const walk = walks.reduce((best, other) => (inView(other) > inView(best) ? other : best));
  if (["up", "down"].includes(where) && !walk.moves.length) return;
  walk.go(where);
  event.preventDefault();
});
