//! Finds the files of a corpus, and names them the same wherever the corpus is kept.

use crate::{Error, report};
use itertools::Itertools;
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::{DirEntry, WalkDir};

/// A file to read puzzles from.
#[derive(Clone, Debug)]
pub struct CorpusFile {
    /// Its path below the deepest folder that holds the whole corpus.
    pub name: String,
    location: Location,
}

#[derive(Clone, Debug)]
enum Location {
    Path(PathBuf),
    Open(Arc<File>),
}

impl CorpusFile {
    /// A file that has no path.
    pub fn from_open(name: String, file: File) -> Self {
        Self { name, location: Location::Open(file.into()) }
    }

    /// Opens it at its start. Only one reader may be in use at a time.
    pub fn open(&self) -> io::Result<File> {
        match &self.location {
            Location::Path(path) => File::open(path),
            Location::Open(file) => file.try_clone().and_then(|mut file| file.rewind().map(|()| file)),
        }
    }
}

/// The files at and below the roots. Within folders, hidden files, notes and reports are left out.
pub fn find_files(roots: &[PathBuf]) -> Result<Vec<CorpusFile>, Error> {
    let roots: Vec<_> =
        roots.iter().map(|root| root.canonicalize().map_err(|error| Error::reading(root, error))).try_collect()?;
    let base = common_folder(&roots);
    let mut files = Vec::new();
    for root in &roots {
        let walk = WalkDir::new(root).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden_or_notes(entry)) {
            let path = match entry {
                Ok(entry) if !entry.file_type().is_file() || report::is_report(entry.path()) => continue,
                Ok(entry) => entry.into_path(),
                Err(error) if error.loop_ancestor().is_some() => continue,
                // Opening it will fail too, and that becomes a case with the cause.
                Err(error) => error.path().unwrap_or(root).to_owned(),
            };
            let name = name(path.strip_prefix(base).unwrap_or(&path));
            files.push(CorpusFile { name, location: Location::Path(path) });
        }
    }
    if files.is_empty() {
        return Err(Error::Failed(format!(
            "no puzzle files in {}",
            roots.iter().map(|root| root.display()).join(", ")
        )));
    }
    Ok(files)
}

fn common_folder(roots: &[PathBuf]) -> &Path {
    let mut folders = roots.first().into_iter().flat_map(|root| root.ancestors());
    folders.find(|folder| folder.is_dir() && roots.iter().all(|root| root.starts_with(folder))).unwrap_or("".as_ref())
}

fn is_hidden_or_notes(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    let is_notes = name.ends_with(".md") || ["readme", "license", "licence", "copying"].contains(&stem);
    name.starts_with('.') || (entry.file_type().is_file() && is_notes)
}

fn name(relative: &Path) -> String {
    // Escapes, unlike replacement characters, keep two names that are not UTF-8 apart.
    let escaped = |part: &std::ffi::OsStr| part.as_encoded_bytes().escape_ascii().to_string();
    relative.iter().map(|part| part.to_str().map_or_else(|| escaped(part), str::to_owned)).join("/")
}
