//! The minlex form of a Sudoku or a Latin square: of all its rearrangements, relabelled in order of appearance, the
//! one whose line is least, with blanks first.
//!
//! Rows are chosen one at a time, keeping every choice that ties. Columns that have been blank so far are not yet put
//! in any order, which keeps those choices few.

/// Five bits a cell make a row one number.
pub(super) const LARGEST_SIDE: usize = 25;
/// The key of a digit that has no label yet. It would get the next one, which is above all the others.
const NEW: u8 = 31;
/// A full row of a 16x16 grid ties in millions of ways.
pub(super) const MOST_TIES: usize = 1_000_000;

/// Rows change places within a band, and bands as wholes; the same goes for columns and stacks. A Latin square has one
/// band and one stack.
#[derive(Clone, Copy)]
pub(super) struct Boxes {
    pub side: usize,
    pub height: usize,
    pub width: usize,
}

#[derive(Clone, Copy)]
struct Choice<const N: usize> {
    /// The column at each place.
    columns: [u8; N],
    /// For each stack's place, how many columns at its start have been blank so far.
    blank: [u8; N],
    /// Of the digit `d`, at `d - 1`.
    labels: [u8; N],
    rows: [u8; N],
    used_rows: u32,
    next_label: u8,
    /// How many stacks at the start have been blank so far.
    blank_stacks: u8,
    is_transposed: bool,
}

/// `None` if more choices tie than [`MOST_TIES`]. The digits run from 1 to the side.
pub(super) fn minlex(cells: &[u8], boxes: Boxes) -> Option<Vec<u8>> {
    match boxes {
        // Spelt out, so that the commonest shape gets loops of fixed lengths.
        Boxes { side: 9, height: 3, width: 3 } => search::<9>(cells, Boxes { side: 9, height: 3, width: 3 }),
        _ => search::<LARGEST_SIDE>(cells, boxes),
    }
}

#[inline(always)]
fn search<const N: usize>(cells: &[u8], boxes: Boxes) -> Option<Vec<u8>> {
    let Boxes { side, height, width } = boxes;
    let mut grids = [[[0; N]; N]; 2];
    for (at, &digit) in cells.iter().enumerate() {
        grids[0][at / side][at % side] = digit;
        grids[1][at % side][at / side] = digit;
    }
    let mut choices: Vec<Choice<N>> = Vec::with_capacity(64);
    choices.extend([false, true].into_iter().take(1 + usize::from(height == width)).map(|it| Choice::new(it, boxes)));
    let mut best: Vec<(usize, usize)> = Vec::with_capacity(64);
    let mut next = Vec::with_capacity(64);
    for depth in 0..side {
        let mut least = u128::MAX;
        for (id, choice) in choices.iter().enumerate() {
            let grid = &grids[usize::from(choice.is_transposed)];
            let mut rows = choice.open_rows(depth, boxes);
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                let key = choice.key(&grid[row], boxes);
                if key < least {
                    least = key;
                    best.clear();
                }
                // Two blank rows of one band would lead to the same.
                let is_repeat =
                    key == 0 && best.last().is_some_and(|&(own, it)| own == id && it / height == row / height);
                if key == least && !is_repeat {
                    best.push((id, row));
                }
            }
        }
        for &(id, row) in &best {
            let mut choice = choices[id];
            choice.rows[depth] = row as u8;
            choice.used_rows |= 1 << row;
            let digits = &grids[usize::from(choice.is_transposed)][row];
            Arranging { digits, key: least, boxes, found: &mut next }.place(choice, 0)?;
        }
        std::mem::swap(&mut choices, &mut next);
        next.clear();
    }
    choices.iter().map(|choice| choice.line(&grids[usize::from(choice.is_transposed)], side)).min()
}

impl<const N: usize> Choice<N> {
    fn new(is_transposed: bool, boxes: Boxes) -> Self {
        Self {
            columns: std::array::from_fn(|place| place as u8),
            blank: [boxes.width as u8; N],
            labels: [NEW; N],
            rows: [0; N],
            used_rows: 0,
            next_label: 1,
            blank_stacks: (boxes.side / boxes.width) as u8,
            is_transposed,
        }
    }

    #[inline(always)]
    fn open_rows(&self, depth: usize, Boxes { side, height, .. }: Boxes) -> u32 {
        let rows = match depth % height {
            0 => (1 << side) - 1,
            _ => ((1 << height) - 1) << (usize::from(self.rows[depth - 1]) / height * height),
        };
        rows & !self.used_rows
    }

    #[inline(always)]
    fn label(&self, digits: &[u8; N], place: usize) -> u8 {
        match digits[usize::from(self.columns[place])] {
            0 => 0,
            digit => self.labels[usize::from(digit) - 1],
        }
    }

    /// The least that a row can be in one stack.
    #[inline(always)]
    fn stack_key(&self, digits: &[u8; N], stack: usize, width: usize) -> u128 {
        let mut labels = [0; N];
        for (at, label) in labels[..width].iter_mut().enumerate() {
            *label = self.label(digits, stack * width + at);
        }
        sort(&mut labels[..usize::from(self.blank[stack])]);
        labels[..width].iter().fold(0, |key, &label| key << 5 | u128::from(label))
    }

    /// The least that a row can be.
    #[inline(always)]
    fn key(&self, digits: &[u8; N], Boxes { side, width, .. }: Boxes) -> u128 {
        let mut keys = [0; N];
        for (stack, key) in keys[..side / width].iter_mut().enumerate() {
            *key = self.stack_key(digits, stack, width);
        }
        sort(&mut keys[..usize::from(self.blank_stacks)]);
        keys[..side / width].iter().fold(0, |key, &stack| key << (5 * width) | stack)
    }

    fn line(&self, grid: &[[u8; N]; N], side: usize) -> Vec<u8> {
        let mut line = Vec::with_capacity(side * side);
        for &row in &self.rows[..side] {
            line.extend((0..side).map(|place| self.label(&grid[usize::from(row)], place)));
        }
        line
    }
}

/// Insertion, for a few items.
#[inline(always)]
fn sort<T: Ord + Copy>(items: &mut [T]) {
    for end in 1..items.len() {
        for at in (0..end).rev() {
            (items[at], items[at + 1]) = (items[at].min(items[at + 1]), items[at].max(items[at + 1]));
        }
    }
}

/// Lists the orders of the blank stacks and columns in which a row has its least key.
struct Arranging<'a, const N: usize> {
    digits: &'a [u8; N],
    key: u128,
    boxes: Boxes,
    found: &'a mut Vec<Choice<N>>,
}

impl<const N: usize> Arranging<'_, N> {
    /// The key of `count` places, of which the last is before `end`.
    fn wanted(&self, end: usize, count: usize) -> u128 {
        self.key >> (5 * (self.boxes.side - end)) & ((1 << (5 * count)) - 1)
    }

    /// Fills the places of stacks from the last one down, so that those still blank are left at the start.
    fn place(&mut self, choice: Choice<N>, done: usize) -> Option<()> {
        let Boxes { side, width, .. } = self.boxes;
        let Some(stack) = (side / width).checked_sub(done + 1) else { return self.finish(choice) };
        let wanted = self.wanted((stack + 1) * width, width);
        if stack >= usize::from(choice.blank_stacks) {
            return self.order(choice, done, stack);
        }
        if wanted == 0 {
            return self.finish(choice);
        }
        for other in (0..=stack).filter(|&other| choice.stack_key(self.digits, other, width) == wanted) {
            let mut swapped = choice;
            (0..width).for_each(|at| swapped.columns.swap(other * width + at, stack * width + at));
            swapped.blank_stacks -= 1;
            self.order(swapped, done, stack)?;
        }
        Some(())
    }

    /// The same for the columns of one stack.
    fn order(&mut self, choice: Choice<N>, done: usize, stack: usize) -> Option<()> {
        let start = stack * self.boxes.width;
        let end = start + usize::from(choice.blank[stack]);
        let wanted = if end == start { 0 } else { self.wanted(end, 1) as u8 };
        if wanted == 0 {
            return self.place(choice, done + 1);
        }
        for other in (start..end).filter(|&other| choice.label(self.digits, other) == wanted) {
            let mut swapped = choice;
            swapped.columns.swap(other, end - 1);
            swapped.blank[stack] -= 1;
            self.order(swapped, done, stack)?;
        }
        Some(())
    }

    fn finish(&mut self, mut choice: Choice<N>) -> Option<()> {
        for place in 0..self.boxes.side {
            if choice.label(self.digits, place) == NEW {
                choice.labels[usize::from(self.digits[usize::from(choice.columns[place])]) - 1] = choice.next_label;
                choice.next_label += 1;
            }
        }
        self.found.push(choice);
        (self.found.len() <= MOST_TIES).then_some(())
    }
}
