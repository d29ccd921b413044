// Draws a position and a step over the puzzle's picture. Everything from the puzzle goes in as text, never as markup.
/* exported Board */
"use strict";

const CELL = 60;
// A tag, such as that of a clone, fills the foot of its cell from here down.
const TAG_TOP = 12;

function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function write(parent, { x, y, size }, className, text) {
  return add(parent, "text", { x, y: y + 0.36 * size, "font-size": size, class: className }, text);
}

function cross(parent, { x, y }, reach, className) {
  const d = `M${x - reach} ${y - reach}L${x + reach} ${y + reach}M${x - reach} ${y + reach}L${x + reach} ${y - reach}`;
  add(parent, "path", { d, class: className });
}

function frame(parent, { x, y }, width, height, className) {
  add(parent, "rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 3, class: className });
}

class Board {
  constructor(svg, puzzle) {
    Object.assign(this, puzzle);
    // A diagonal's name is its own sign.
    this.signs = this.states.map((name, value) => (name.length === 1 ? name : "□■"[value]));
    this.under = svg.querySelector(".under");
    this.layer = add(svg, "g", {});
  }

  label(index, value) {
    const { kind } = this.unknowns[index];
    if (kind === "colour") return this.colours[value - 1].name;
    if (kind === "shade") return this.states[value];
    if (kind === "across" || kind === "down") return this.strands[value];
    return this.letters[value] ?? String(value + this.offset);
  }

  // Where each candidate of a cell stands. Digits keep their places; longer lists close up, and are cut short.
  spots(index, values, wanted) {
    const { x, y, kind, isTagged } = this.unknowns[index];
    const fixed = kind === "cell" && this.digits.length > 0 && this.digits.length <= 16;
    let slots = fixed ? this.digits : [...values];
    if (!fixed && slots.length > 9) slots = [...slots.filter((value) => wanted(index, value)).slice(0, 8), "…"];
    const aboveTag = { ...this.room, height: TAG_TOP - this.room.top };
    const room = kind === "colour" ? { top: 15, height: 13, width: 54 } : isTagged ? aboveTag : this.room;
    const across = kind === "colour" ? slots.length : Math.max(Math.ceil(Math.sqrt(slots.length)), 2);
    const [width, height] = [room.width / across, room.height / Math.ceil(slots.length / across)];
    const longest = Math.max(...slots.map((value) => (value === "…" ? 1 : this.label(index, value).length)));
    const size = Math.min(16, height * 0.95, width / (0.6 * longest + 0.1));
    const spot = (place) => ({
      x: x - room.width / 2 + ((place % across) + 0.5) * width,
      y: y + room.top + (Math.floor(place / across) + 0.5) * height,
      size,
    });
    const shown = slots.map((value, place) => [value, spot(place)]);
    return new Map(shown.filter(([value]) => value === "…" || values.has(value)));
  }

  // `moves` are those of the working so far. If the reader is walking through them, the last stands out.
  draw(state, step, moves, isWalking) {
    const { under } = this;
    for (const layer of [under, this.layer]) layer.replaceChildren();
    const [links, rings, texts, over] = [0, 1, 2, 3].map(() => add(this.layer, "g", {}));
    const linked = moves.flatMap((move) => move.links.flatMap((link) => [...link.from, ...link.to]));
    const used = isWalking && step.links.length ? [] : step.candidates;
    const changes = isWalking ? { placements: [], eliminations: [] } : step;
    const marked = new Set([...used, ...linked, ...changes.placements, ...changes.eliminations].map(String));
    const wanted = (index, value) => marked.has(`${index},${value}`);
    const spots = this.unknowns.map((_, index) => this.drawUnknown(under, texts, index, state[index], wanted));
    const spot = ([index, value]) => spots[index]?.get(value) ?? { ...this.unknowns[index], size: 16 };
    const isShown = ([index, value]) => spots[index]?.has(value);

    for (const place of step.cells) frame(under, place, place.width, place.height, "pattern");
    for (const { x, y, size } of used.filter(isShown).map(spot)) {
      add(rings, "circle", { cx: x, cy: y, r: 0.56 * size, class: "used" });
    }
    for (const move of moves) {
      const age = !isWalking ? "" : move === moves.at(-1) ? "current" : "earlier";
      const [arrows, ends] = [links, rings].map((layer) => add(layer, "g", { class: age }));
      for (const link of move.links) {
        const middle = this.drawLink(arrows, link.from.map(spot), link.to.map(spot), link.toHolds);
        if (middle && age !== "earlier" && step.proof.length > 1) this.drawNumber(over, middle, move.line + 1);
        for (const mark of link.from.filter(isShown)) this.drawTruth(ends, spot(mark), link.fromHolds);
        for (const mark of link.to.filter(isShown)) this.drawTruth(ends, spot(mark), link.toHolds);
      }
    }
    for (const at of changes.placements.map(spot)) frame(rings, at, 1.2 * at.size, 1.2 * at.size, "placed");
    for (const at of changes.eliminations.map(spot)) cross(over, at, 0.42 * at.size, "removed");
  }

  drawTruth(parent, { x, y, size }, holds) {
    add(parent, "circle", { cx: x, cy: y, r: 0.56 * size, class: holds ? "true" : "false" });
  }

  drawNumber(parent, { x, y }, number) {
    add(parent, "circle", { cx: x, cy: y, r: 6.5, class: "line-number" });
    write(parent, { x, y, size: 9 }, "line-number", number);
  }

  // Returns the spots of the candidates, if it drew any. A line or shading shows only those that the step speaks of.
  drawUnknown(under, texts, index, { values, placed }, wanted) {
    const { x, y, kind } = this.unknowns[index];
    const known = placed ?? (values.size === 1 ? [...values][0] : null);
    if (kind === "shade") {
      if (known !== null) this.drawState(under, { x, y }, known);
      const spots = new Map();
      for (const value of placed === null ? [0, 1].filter((value) => wanted(index, value)) : []) {
        spots.set(value, { x: x + 38 * value - 19, y: y + 19, size: 14 });
        write(texts, spots.get(value), "candidate", this.signs[value]);
      }
      return spots;
    }
    if (kind === "across" || kind === "down") {
      if (known !== null) this.drawEdge(under, this.unknowns[index], known);
      const spots = new Map();
      const shown = placed === null ? [...this.strands.keys()].filter((value) => wanted(index, value)) : [];
      for (const [place, value] of shown.entries()) {
        const shift = 24 * place - 12 * (shown.length - 1);
        spots.set(value, kind === "across" ? { x: x + shift, y, size: 18 } : { x, y: y + shift, size: 18 });
        write(texts, { ...spots.get(value), size: 12 }, "candidate", this.label(index, value));
      }
      return spots;
    }
    if (placed === null) {
      const spots = this.spots(index, values, wanted);
      for (const [value, at] of spots) write(texts, at, "candidate", value === "…" ? value : this.label(index, value));
      return spots;
    }
    const tint = kind === "colour" || this.isMap ? this.colours[placed - 1].tint : null;
    if (tint && this.isMap) add(under, "circle", { cx: x, cy: y, r: 17, fill: tint });
    else if (tint) add(under, "rect", { x: x - 27, y: y + 15, width: 54, height: 13, fill: tint });
    const at = kind === "colour" ? { x, y: y + 21, size: 13 } : { x, y, size: this.numberSize };
    write(texts, at, "found", this.label(index, placed));
  }

  drawState(parent, { x, y }, value) {
    const icon = this.icons[value];
    const state = ["unshaded", "shaded"][value];
    if (!icon) return frame(parent, { x, y }, CELL - 3, CELL - 3, state);
    const paint = { fill: icon.fill, stroke: icon.stroke, "stroke-width": icon.width };
    add(parent, "path", { d: `M${x} ${y}${icon.path}`, class: state, ...paint });
  }

  // A value of 2 is a double bridge.
  drawEdge(parent, edge, value) {
    const { x, y, kind, length } = edge;
    const line = (aside) =>
      kind === "across" ? `M${x - length / 2} ${y + aside}h${length}` : `M${x + aside} ${y - length / 2}v${length}`;
    if (value) add(parent, "path", { d: value === 1 ? line(0) : line(-7) + line(7), class: "edge" });
    else cross(parent, edge, 4, "no-edge");
  }

  // An arrow between the nearest members of two groups, bowed so that it does not run along a row of candidates.
  // Returns its middle.
  drawLink(parent, from, to, strong) {
    const distance = ([a, b]) => Math.hypot(b.x - a.x, b.y - a.y);
    const [nearest] = from.flatMap((a) => to.map((b) => [a, b])).sort((p, q) => distance(p) - distance(q));
    if (!nearest || distance(nearest) === 0) return null;
    const [a, b] = nearest;
    const bow = Math.min(0.12 + 14 / distance(nearest), 1.2);
    const bend = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
    const length = distance([bend, b]);
    const [dx, dy] = [(b.x - bend.x) / length, (b.y - bend.y) / length];
    const [x, y] = [b.x - dx * 0.62 * b.size, b.y - dy * 0.62 * b.size];
    add(parent, "path", { d: `M${a.x} ${a.y}Q${bend.x} ${bend.y} ${x} ${y}`, class: strong ? "link strong" : "link weak" });
    const wing = (side) => `${x - 6 * dx + side * dy} ${y - 6 * dy - side * dx}`;
    add(parent, "path", { d: `M${wing(3.5)}L${x} ${y}L${wing(-3.5)}`, class: "link" });
    return { x: (a.x + 2 * bend.x + x) / 4, y: (a.y + 2 * bend.y + y) / 4 };
  }
}
