//! Every heuristic of the engine, and the thresholds at which the searches change course.

/// Switches for the engine's heuristics. They change the time that a search takes and the order of its solutions,
/// never which solutions there are. All are on by default.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// On a path, checks that the open cells can be matched to different numbers.
    pub path_matching: bool,
    /// A path with fewer blocks of 63 numbers gets no matching, whose long reasons would cost more than it saves.
    #[doc(hidden)]
    pub fewest_matched_blocks: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self { path_matching: true, fewest_matched_blocks: if cfg!(test) { 0 } else { 3 } }
    }
}
