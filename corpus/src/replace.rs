//! Writes a file so that it is either whole or as it was before.

use crate::Error;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// The next version of a file. Dropping it without [`Self::commit`] leaves no trace.
pub struct Replacement {
    target: PathBuf,
    /// `None` once it has become the target.
    draft: Option<PathBuf>,
    file: BufWriter<File>,
}

/// `path` with `suffix` after its whole name.
pub fn sibling(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

impl Replacement {
    /// Fails if another process is replacing the same file.
    pub fn begin(path: &Path) -> Result<Self, Error> {
        let fail = |cause: &dyn std::fmt::Display| Error::writing(path, cause);
        match path.metadata() {
            Ok(metadata) if !metadata.is_file() => return Err(fail(&"it is not a regular file")),
            Ok(metadata) if metadata.permissions().readonly() => return Err(fail(&"it is read-only")),
            _ => {}
        }
        // Replace what a link points to, not the link.
        let target = if path.is_symlink() { path.canonicalize().map_err(|error| fail(&error))? } else { path.into() };
        let draft = sibling(&target, ".draft");
        let file = File::options().write(true).create(true).truncate(false).open(&draft).map_err(|e| fail(&e))?;
        // Some network file systems have no locks. Going on without one is the lesser harm.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(fail(&"another run is writing it"));
        }
        file.set_len(0).map_err(|error| fail(&error))?;
        Ok(Self { target, draft: Some(draft), file: BufWriter::with_capacity(64 << 10, file) })
    }

    /// Writes through `write`, and names the target in any error.
    pub fn put(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Error> {
        write(&mut self.file).map_err(|error| Error::writing(&self.target, error))
    }

    pub fn commit(mut self) -> Result<(), Error> {
        self.put(|file| file.flush().and_then(|()| file.get_ref().sync_all()))?;
        if let Some(draft) = &self.draft {
            fs::rename(draft, &self.target).map_err(|error| Error::writing(&self.target, error))?;
        }
        self.draft = None;
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        // If it stays, the next run overwrites it.
        let _ = self.draft.as_ref().map(fs::remove_file);
    }
}
