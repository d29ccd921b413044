//! The usual wording of each rule. To teach the reader a phrase, add it here.
//!
//! Phrases stand between commas. They are cut into words as the text is, so filler, plurals and synonyms do not
//! matter. `SIDE` is the side of the grid, `SHAPE` its shape or that of its boxes, and `TARGET` the rule's number.
//! A negation belongs inside the phrase that it is part of, and never by itself.

/// One way to state a rule: a heading of `names`, or a sentence with a subject and a claim.
pub(super) struct Topic {
    /// What must have been read, between spaces: a rule's type, or `type=target`. After `!`, what must not.
    pub(super) needs: &'static str,
    /// What the rule is called. A name may also be the subject.
    pub(super) names: &'static str,
    /// What the sentence is about. If there are none, it needs no subject.
    pub(super) subjects: &'static str,
    /// What the sentence says of its subject.
    pub(super) claims: &'static str,
    /// What else it may contain.
    pub(super) others: &'static str,
}

/// What may stand beside any rule's name.
pub(super) const HEADING_WORDS: &str = "normal, standard, classic, regular, usual, default, sudoku, rules, apply, \
    constraint, line";

pub(super) const TOPICS: &[Topic] = &[
    // Courtesies.
    Topic {
        needs: "",
        names: "",
        subjects: "",
        claims: "some digits are given, already given, have fun, good luck, enjoy, happy solving, thanks for \
            solving, thanks for playing, that's it, all clues are standard",
        others: "",
    },
    Topic {
        needs: "",
        names: "",
        subjects: "",
        claims: "repeat if allowed by other rules, repeat if otherwise allowed, repeat if permitted by other rules",
        others: "line",
    },
    // Rows, columns and regions.
    Topic {
        needs: "",
        names: "latin square",
        subjects: "row, column",
        claims: "1 SIDE, 1 through SIDE, not repeat, without repeat, not same, same not, distinct",
        others: "once, exactly, all, fill, or, SHAPE",
    },
    Topic {
        needs: "regions",
        names: "sudoku, rules, SHAPE sudoku",
        subjects: "row, column",
        claims: "1 SIDE, 1 through SIDE, not repeat, without repeat, not same, same not, distinct",
        others: "once, exactly, all, fill, or, SHAPE, box, region, SIDE region, outlined, bold",
    },
    Topic {
        needs: "irregular",
        names: "irregular, jigsaw, SHAPE irregular regions, irregular regions",
        subjects: "row, column",
        claims: "1 SIDE, 1 through SIDE, not repeat, without repeat, not same, same not, distinct",
        others: "once, exactly, all, fill, or, region, SIDE region, outlined, bold, given",
    },
    Topic {
        needs: "fog",
        names: "fog of war",
        subjects: "fog",
        claims: "clear, covered, remove, lift, reveal, uncover",
        others: "correct, correctly, enter, entering, placing, partially, some, around, surrounding, \
            adjacent, more, clue",
    },
    Topic { needs: "allowed", names: "pencil marks", subjects: "mark, candidate", claims: "1", others: "small, given" },
    // The whole grid.
    Topic {
        needs: "anti-knight",
        names: "antiknight, anti knight, knight's move",
        subjects: "knight",
        claims: "not repeat, without repeat, not same, same not, distinct, not see",
        others: "chess, move, separated, apart, away, other, single, addition",
    },
    Topic {
        needs: "anti-king",
        names: "antiking, anti king, king's move",
        subjects: "king, diagonally",
        claims: "not repeat, without repeat, not same, same not, distinct, not see",
        others: "chess, move, separated, apart, away, other, single, addition, touch",
    },
    Topic {
        needs: "diagonal",
        names: "",
        subjects: "diagonal",
        claims: "not repeat, without repeat, not same, same not, distinct, 1 SIDE",
        others: "given, blue, negative, top left",
    },
    Topic {
        needs: "anti-diagonal",
        names: "",
        subjects: "diagonal",
        claims: "not repeat, without repeat, not same, same not, distinct, 1 SIDE",
        others: "given, blue, positive, bottom left",
    },
    Topic {
        needs: "diagonal anti-diagonal",
        names: "sudoku x, diagonal sudoku",
        subjects: "diagonal",
        claims: "not repeat, without repeat, not same, same not, distinct, 1 SIDE",
        others: "given, blue, both, 2, either, main, long, once",
    },
    Topic {
        needs: "disjoint-groups",
        names: "disjoint, disjoint groups, disjoint sets",
        subjects: "same position, same relative position",
        claims: "not repeat, without repeat, not same, same not, distinct",
        others: "box, region, relative, SHAPE",
    },
    Topic {
        needs: "non-consecutive",
        names: "nonconsecutive",
        subjects: "adjacent",
        claims: "not consecutive",
        others: "orthogonally",
    },
    // Cages and cells.
    Topic {
        needs: "cage",
        names: "killer, killer cages, cages",
        subjects: "corner",
        claims: "sum, not repeat, without repeat, not same, same not, distinct",
        others: "small, top, upper, left, corner, clue, given, if, when, up, if there is one, is equal, little number",
    },
    Topic {
        needs: "all-different",
        names: "extra regions",
        subjects: "shaded region, grey region",
        claims: "not repeat, without repeat, not same, same not, distinct, 1 SIDE",
        others: "shaded, grey, once",
    },
    Topic { needs: "odd", names: "", subjects: "circle", claims: "odd", others: "grey, shaded, opaque" },
    Topic { needs: "even", names: "", subjects: "square", claims: "even", others: "grey, shaded, opaque" },
    Topic { needs: "odd even", names: "odd even, even odd", subjects: "", claims: "", others: "" },
    Topic {
        needs: "minimum",
        names: "minimum, min",
        subjects: "grey",
        claims: "less",
        others: "square, around, than, all, adjacent, orthogonally, white, arrow, pointing, point, facing, inward",
    },
    Topic {
        needs: "maximum",
        names: "maximum, max, fortress",
        subjects: "grey",
        claims: "greater",
        others: "square, around, than, all, adjacent, orthogonally, white, arrow, pointing, point, facing, outward",
    },
    Topic { needs: "minimum maximum", names: "min max, minimum maximum", subjects: "", claims: "", others: "" },
    Topic {
        needs: "quadruple",
        names: "quadruple, quad, quadruple circles",
        subjects: "circle",
        claims: "surrounding, around, touching",
        others: "where, white, small, 4, least once, 1 of the 4, somewhere, present, clue",
    },
    Topic {
        needs: "clone",
        names: "clones",
        subjects: "region, area",
        claims: "same",
        others: "shaded, grey, shape, position, relative",
    },
    // Dots, X and V.
    Topic {
        needs: "white-dot=1",
        names: "kropki, kropki dots, kropki pairs",
        subjects: "white",
        claims: "consecutive, differ by 1",
        others: "smaller, dot, separated, between, 2, small, mean, given, pair",
    },
    Topic {
        needs: "white-dot",
        names: "",
        subjects: "white dot",
        claims: "differ by the number in it or by 1 if it is empty",
        others: "separated",
    },
    Topic {
        needs: "black-dot=2",
        names: "kropki, kropki dots, kropki pairs, ratio pairs",
        subjects: "black",
        claims: "1 2, 2 1, double, twice",
        others: "dot, separated, between, 2, 1, ratio, other, mean, given, pair, being",
    },
    Topic {
        needs: "black-dot",
        names: "",
        subjects: "black dot",
        claims: "ratio shown in it or 1 2 if it is empty",
        others: "separated",
    },
    Topic {
        needs: "xv",
        names: "xv, x v, xv pairs",
        subjects: "x",
        claims: "sum to 10, sum up to 10",
        others: "separated, between, 2",
    },
    Topic { needs: "xv", names: "", subjects: "v", claims: "sum to 5, sum up to 5", others: "separated, between, 2" },
    Topic {
        needs: "!negative-white-dot !negative-black-dot",
        names: "",
        subjects: "dot",
        claims: "not all",
        others: "white, black, or, given, necessarily, existing, kropki, constraint",
    },
    Topic {
        needs: "!negative-white-dot",
        names: "",
        subjects: "white",
        claims: "not all",
        others: "dot, given, necessarily, existing, kropki, constraint",
    },
    Topic {
        needs: "!negative-black-dot",
        names: "",
        subjects: "black",
        claims: "not all",
        others: "dot, given, necessarily, existing, kropki, constraint",
    },
    Topic {
        needs: "!negative-xv",
        names: "",
        subjects: "x, v, xv",
        claims: "not all",
        others: "or, given, necessarily, existing, kropki, constraint",
    },
    Topic {
        needs: "!negative-white-dot !negative-black-dot !negative-xv",
        names: "",
        subjects: "",
        claims: "no negative constraint, without negative constraint, not all given, not all necessarily given",
        others: "",
    },
    Topic {
        needs: "negative-white-dot negative-black-dot",
        names: "",
        subjects: "dot",
        claims: "all",
        others: "white, black, kropki, given",
    },
    Topic {
        needs: "negative-white-dot",
        names: "",
        subjects: "white dot, white kropki dot, without a dot",
        claims: "all, not consecutive",
        others: "given, adjacent, orthogonally",
    },
    Topic {
        needs: "negative-black-dot=2",
        names: "",
        subjects: "black dot, black kropki dot, adjacent",
        claims: "all, not in a 1 2 ratio, not in a 2 1 ratio",
        others: "given, orthogonally, without a dot",
    },
    Topic {
        needs: "negative-xv",
        names: "",
        subjects: "x, v, xv, adjacent",
        claims: "all, not sum to 5 or 10",
        others: "given, orthogonally, without, or",
    },
    // Lines.
    Topic {
        needs: "thermometer",
        names: "thermometer, thermo",
        subjects: "bulb",
        claims: "increase",
        others: "strictly, bulb, end, tip, grey, shape, line, starting, round",
    },
    Topic {
        needs: "slow-thermometer",
        names: "slow thermometer, slow thermo",
        subjects: "bulb",
        claims: "not decrease, increase or stay the same, stay the same or increase",
        others: "end, tip, blue, grey, line",
    },
    Topic {
        needs: "arrow",
        names: "arrow",
        subjects: "circle",
        claims: "sum, repeat",
        others: "circle, bulb, pill, or, attached, separated, up, is equal, corresponding, line",
    },
    Topic {
        needs: "double-arrow",
        names: "double arrow",
        subjects: "circle",
        claims: "sum",
        others: "circle, end, 2, both, pink, is equal, line, between",
    },
    Topic {
        needs: "palindrome",
        names: "palindrome",
        subjects: "line",
        claims: "palindromic, read the same",
        others: "drawn, grey, both, either, direction, end, way, forward, backward, form, sequence",
    },
    Topic {
        needs: "between",
        names: "between line",
        subjects: "line",
        claims: "between",
        others: "not inclusive, circle, separated, 2, strictly, lie, numerically, end, grey",
    },
    Topic {
        needs: "lockout",
        names: "lockout",
        subjects: "diamond",
        claims: "differ by at least TARGET, outside",
        others: "lie, range, end, strictly",
    },
    Topic {
        needs: "renban",
        names: "renban",
        subjects: "line",
        claims: "consecutive, not repeat, without repeat, not same, same not, distinct",
        others: "pair, blue, purple, pink, violet, set, sequence, run, form, order, but",
    },
    Topic {
        needs: "whispers",
        names: "whisper, german whisper, dutch whisper",
        subjects: "line",
        claims: "differ by at least TARGET, differ by TARGET or more, differ by TARGET or greater, differ \
            from their neighbours by at least TARGET",
        others: "green, orange, adjacent, 2, separated, pair, marked TARGET",
    },
    Topic {
        needs: "region-sum",
        names: "region sum",
        subjects: "line",
        claims: "same sum, sum to the same",
        others: "small, time, new, blue, box, region, border, divide, segment, SHAPE, sum, passes through, enter",
    },
    Topic {
        needs: "entropic",
        names: "entropic",
        subjects: "line",
        claims: "low",
        others: "peach, orange, set, 3, sequential, adjacent, middle, high, 1, 123, 456, 789, 1 2 3, 4 5 6, 7 \
            8 9, 1 3, 4 6, 7 9",
    },
    Topic {
        needs: "modular",
        names: "modular",
        subjects: "line",
        claims: "different remainders, 147, 1 4 7",
        others: "teal, set, 3, sequential, adjacent, when divided, 1, 258, 369, 2 5 8, 3 6 9",
    },
    Topic {
        needs: "nabner",
        names: "nabner",
        subjects: "line",
        claims: "not repeat, without repeat, not same, same not, distinct, no 2 consecutive, not consecutive",
        others: "same line, gold, yellow, set, regardless of position",
    },
    Topic {
        needs: "zipper",
        names: "zipper",
        subjects: "line",
        claims: "equal distance",
        others: "lavender, centre, middle, sum, same sum, if there is one",
    },
    // Clues outside the grid.
    Topic {
        needs: "sandwich",
        names: "sandwich",
        subjects: "outside",
        claims: "between 1 SIDE",
        others: "without an arrow, clue, sum, given, row, column, or, sandwiched, corresponding, plain",
    },
    Topic {
        needs: "little-killer",
        names: "little killer, little killer sums, little killer clues",
        subjects: "diagonal",
        claims: "sum, repeat",
        others: "next, clue, outside, arrow, given, pointed",
    },
    Topic {
        needs: "x-sum",
        names: "x sum",
        subjects: "outside, clue",
        claims: "first x",
        others: "sum, given, where x, first, nearest, closest, row, column, or, direction, seen, circle",
    },
    Topic {
        needs: "skyscraper",
        names: "skyscraper",
        subjects: "outside",
        claims: "visible, seen",
        others: "view, clue, given, count, how many, row, column, or, direction, where, taller ones hide \
            smaller ones, boxed",
    },
    // Indexers.
    Topic {
        needs: "row-index",
        names: "row indexer",
        subjects: "green",
        claims: "gives the row",
        others: "column, row",
    },
    Topic {
        needs: "column-index",
        names: "column indexer",
        subjects: "red",
        claims: "gives the column",
        others: "column, row",
    },
    Topic {
        needs: "box-index",
        names: "box indexer",
        subjects: "blue",
        claims: "gives the position",
        others: "box, position",
    },
];
