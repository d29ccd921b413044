//! What stops a whole run.

use std::fmt::Display;
use std::path::Path;

/// A fault that stops a run, merge or comparison. A fault in one case is only that case's verdict.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The run was cancelled. The journal holds every finished case.
    #[error("interrupted")]
    Interrupted,
    /// Anything else, with its place and cause.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    pub(crate) fn reading(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot read {}: {cause}", path.display()))
    }

    pub(crate) fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }
}
