// The options and the results of the commands. A result is the object that `gridpuzzle --format json` prints.

/** A puzzle in any format that gridpuzzle reads, or its native JSON as an object. */
export type Puzzle = string | object;

/** `solved` means that the search stopped at one solution, so that uniqueness is unknown. */
export type Outcome = "unique" | "multiple" | "unsatisfiable" | "solved" | "timed-out";

export interface Options {
  /** The family, for a puzzle that does not say. */
  family?: string;
  /** Which of several puzzles in the text, from 0. */
  index?: number;
  /** Sentences to read with the puzzle's rules. */
  readAs?: string[];
  /** Leaves out the sentences and drawings that have one of these in them. */
  ignore?: string[];
  /** Gives a verdict even if a stored solution shows that some rules were missed. */
  asRead?: boolean;
  /** In seconds. */
  timeout?: number;
}

export interface SearchOptions extends Options {
  maxSolutions?: number;
}

export interface LogicOptions extends Options {
  profile?: "full" | "generic" | "rules-only";
  enable?: string[];
  disable?: string[];
}

export interface HintOptions extends LogicOptions {
  /** The player's numbers by the names that steps use, such as `r1c2`, `h1c2` or `r1c2-r1c3`. */
  entries?: Record<string, number>;
  eliminated?: Record<string, number[]>;
  /** Goes on until a step places a value. */
  toPlacement?: boolean;
}

export interface GenerateOptions {
  family?: string;
  size?: [rows: number, columns: number];
  /** A level such as `hard`, or a range of ratings such as `3.2-4.5`. */
  difficulty?: string;
  seed?: number;
  timeout?: number;
}

export type Format = "json" | "line" | "sudokupad" | "fpuzzles" | "puzzlink" | "text" | "svg" | "html";

export interface Result {
  family: string;
  name?: string;
  inferred?: string[];
  unread?: string[];
  warnings?: string[];
}

/** Tables such as `values`, `horizontal`, `vertical` and `regions`. */
export type Solution = Record<string, (number | string | null)[][]>;

export interface Solved extends Result {
  outcome: Outcome;
  solutions: Solution[];
  complete: boolean;
  seconds: number;
}

export interface Counted extends Result {
  outcome: Outcome;
  count: number;
  complete: boolean;
  seconds: number;
}

export interface Candidates extends Result {
  outcome: Outcome;
  candidates: Record<string, (number[] | string[] | null)[][]>;
}

export interface Violation {
  rule: string;
  cells: string[];
  message: string;
}

export interface Checked extends Result {
  verdict: "correct" | "wrong" | "completable" | "dead-end" | "timed-out";
  blanks: number;
  violations: Violation[];
}

export interface Graded extends Result {
  grade: "right" | "wrong" | "unreadable" | "timed-out";
  share: number;
  blanks: number;
  violations: Violation[];
}

/** A given, a mark or a rule of a puzzle. */
export interface Part {
  type: string;
  cells: string[];
  text: string;
}

export interface Diagnosis extends Result {
  outcome: Outcome;
  clash: Part[];
  fixes: Part[];
}

export interface Minimised extends Result {
  outcome: Outcome;
  redundant: Part[];
  removed: Part[];
  puzzle: object;
}

export interface Candidate {
  cell: string;
  value: number;
}

export interface Link {
  from: Candidate[];
  to: Candidate[];
  /** Whether `to` then holds. */
  strong: boolean;
  from_holds: boolean;
  /** Its line of the proof, from 0. */
  line: number;
}

export interface Step {
  technique: string;
  rating: number;
  reason: string;
  placements: Candidate[];
  eliminations: Candidate[];
  premises: Candidate[];
  cells: string[];
  links: Link[];
  proof: string[];
}

export interface Rating extends Result {
  outcome: Outcome;
  rating: number | null;
  hardest: string | null;
  level: string | null;
}

export interface Explanation extends Result {
  outcome: Outcome;
  rating: number | null;
  hardest: string | null;
  guesses: number;
  fog?: { solvable: boolean; covered: string[] };
  steps: Step[];
}

export interface Hint {
  outcome: Outcome;
  mistakes: { kind: string; cell: string | null; message: string }[];
  steps: Step[];
}

/** A puzzle's native JSON, with its solution and its rating. */
export interface Generated {
  family: string;
  solution: Solution;
  rating: number | null;
  hardest: string | null;
  [key: string]: unknown;
}

export interface Canonical {
  canonical: string;
  hash: string;
}
