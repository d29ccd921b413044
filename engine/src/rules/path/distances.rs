//! Breadth-first search to a limited depth.

/// The distance of a cell that was not reached. Two of them can be added.
pub const FAR: usize = usize::MAX / 4;

/// The steps from one cell to those around it. Measuring again costs only as much as it reaches.
pub struct Distances {
    /// For each cell.
    pub steps: Vec<usize>,
    /// The cells that are not [`FAR`], nearest first.
    pub reached: Vec<u32>,
}

impl Distances {
    pub fn new(cells: usize) -> Self {
        Self { steps: vec![FAR; cells], reached: Vec::new() }
    }

    /// Measures up to `limit` steps from `start`. Returns the number of cells whose neighbours it asked for.
    pub fn measure<I: Iterator<Item = u32>>(
        &mut self,
        start: u32,
        limit: usize,
        neighbours: impl Fn(u32) -> I,
    ) -> usize {
        for cell in self.reached.drain(..) {
            self.steps[cell as usize] = FAR;
        }
        self.reached.push(start);
        self.steps[start as usize] = 0;
        let mut expanded = 0;
        while let Some(&cell) = self.reached.get(expanded)
            && self.steps[cell as usize] < limit
        {
            expanded += 1;
            for neighbour in neighbours(cell) {
                if self.steps[neighbour as usize] == FAR {
                    self.steps[neighbour as usize] = self.steps[cell as usize] + 1;
                    self.reached.push(neighbour);
                }
            }
        }
        expanded
    }
}
