//! Turns the input options into the files of a corpus.

use crate::cli::plumbing::{Content, Failure, Input, Source};
use gridpuzzle_corpus::{CorpusFile, find_files};
use std::fs::File;
use std::io::{self, Write};

/// By name, as a run needs them.
pub fn find(input: &Input) -> Result<Vec<CorpusFile>, Failure> {
    let (mut roots, mut files) = (Vec::new(), Vec::new());
    for source in input.sources()? {
        match source.content {
            Content::File(path) if path.is_dir() || path.is_file() => roots.push(path.to_owned()),
            _ => {
                let copy =
                    spool(&source).map_err(|error| Failure::new(format!("cannot read {}: {error}", source.name)))?;
                files.push(CorpusFile::from_open(source.name, copy));
            }
        }
    }
    if !roots.is_empty() {
        files.extend(find_files(&roots).map_err(Failure::new)?);
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    files.dedup_by(|a, b| a.name == b.name);
    Ok(files)
}

/// A pipe is copied to a nameless file first, because a run must never wait for input while cases finish.
fn spool(source: &Source) -> io::Result<File> {
    let mut copy = tempfile::tempfile()?;
    match source.content {
        Content::Text(text) => copy.write_all(text.as_bytes())?,
        Content::Stdin => _ = io::copy(&mut io::stdin(), &mut copy)?,
        Content::File(path) if is_device(path)? => return Err(io::Error::other("it is a device")),
        Content::File(path) => _ = io::copy(&mut File::open(path)?, &mut copy)?,
    }
    Ok(copy)
}

/// A device such as `/dev/zero` would fill the disk.
fn is_device(path: &std::path::Path) -> io::Result<bool> {
    #[cfg(unix)]
    return Ok(!std::os::unix::fs::FileTypeExt::is_fifo(&path.metadata()?.file_type()));
    #[cfg(not(unix))]
    path.metadata().map(|_| false)
}
