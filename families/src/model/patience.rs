//! Giving up on a model that takes too long to build.

/// About a millisecond of work. A small puzzle needs less, and so never reads the clock.
const WORK_BETWEEN_LOOKS: usize = 1 << 20;

/// Counts the work done, and now and then asks whether to go on.
pub(super) struct Patience<'a> {
    keep_going: &'a dyn Fn() -> bool,
    /// A rule may build a table with a row and a column for each digit.
    table: usize,
    work: usize,
    pub(super) has_run_out: bool,
}

impl<'a> Patience<'a> {
    pub(super) fn new(digits: usize, keep_going: &'a dyn Fn() -> bool) -> Self {
        Self { keep_going, table: digits * digits, work: 0, has_run_out: false }
    }

    /// Whether to post a rule on this many cells, which may look at each pair of them. Once false, it stays false.
    pub(super) fn allows(&mut self, cells: usize) -> bool {
        self.work += self.table + cells * cells;
        if self.work >= WORK_BETWEEN_LOOKS {
            self.work = 0;
            self.has_run_out = self.has_run_out || !(self.keep_going)();
        }
        !self.has_run_out
    }
}
