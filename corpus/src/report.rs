//! The report: one JSON document, written and read a case at a time.

use crate::case::Cases;
use crate::replace::Replacement;
use crate::{Case, Error, Summary};
use gridpuzzle_families::draw::printable;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};

const FORMAT: &str = "gridpuzzle-corpus-report";
/// Raised only when a reader of the last version would misread a report.
const VERSION: u32 = 1;
/// How reports, their drafts and journals all begin.
const SIGNATURE: &[u8] = br#"{"format":"gridpuzzle-corpus-"#;
const CASES_A_BATCH: usize = 512;

/// What a report says of its run.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    format: String,
    version: u32,
    gridpuzzle: String,
    pub shard_count: u64,
    pub shards: BTreeSet<u64>,
    pub case_timeout: f64,
}

impl Header {
    pub fn new(shard_count: u64, shards: BTreeSet<u64>, case_timeout: f64) -> Self {
        let gridpuzzle = env!("CARGO_PKG_VERSION").into();
        Self { format: FORMAT.into(), version: VERSION, gridpuzzle, shard_count, shards, case_timeout }
    }
}

/// Whether a run wrote this file, which a corpus folder may well hold.
pub fn is_report(path: &Path) -> bool {
    let mut start = [0; SIGNATURE.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SIGNATURE
}

pub struct Writer {
    file: Replacement,
    is_empty: bool,
}

impl Writer {
    /// Writes the header through to the disk, so that a full one shows at once.
    pub fn create(path: &Path, header: &Header) -> Result<Self, Error> {
        let mut file = Replacement::begin(path)?;
        file.put(|file| {
            let object = serde_json::to_string(header)?;
            write!(file, r#"{},"cases":["#, object.strip_suffix('}').unwrap_or(&object))?;
            file.flush()
        })?;
        Ok(Self { file, is_empty: true })
    }

    pub fn push(&mut self, case: &Case) -> Result<(), Error> {
        let separator: &[u8] = if std::mem::take(&mut self.is_empty) { b"\n" } else { b",\n" };
        self.file.put(|file| file.write_all(separator).and_then(|()| write_json(file, case)))
    }

    pub fn finish(mut self, summary: &Summary) -> Result<(), Error> {
        self.file.put(|file| {
            file.write_all(b"\n],\"summary\":")?;
            write_json(file, summary)?;
            writeln!(file, "}}")
        })?;
        self.file.commit()
    }
}

fn write_json(file: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(file, Printable))?)
}

/// Writes as escapes the characters of file names and messages that could steer a terminal.
struct Printable;

impl serde_json::ser::Formatter for Printable {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return writer.write_all(text.as_bytes());
        }
        for (symbol, shown) in text.chars().zip(printable(text).chars()) {
            match symbol == shown {
                true => write!(writer, "{symbol}")?,
                false => write!(writer, "\\u{:04x}", u32::from(symbol))?,
            }
        }
        Ok(())
    }
}

/// Opens a report in any JSON layout. A first pass finds the header and checks that the document is whole.
pub fn open(path: &Path) -> Result<(Header, Cases), Error> {
    let bytes = || File::open(path).map(BufReader::new).map_err(|error| Error::reading(path, error));
    let header: Header = serde_json::from_reader(bytes()?)
        .map_err(|error| Error::reading(path, format_args!("it is not a whole corpus report: {error}")))?;
    if header.format != FORMAT {
        return Err(Error::reading(path, "it is not a corpus report"));
    }
    if header.version > VERSION {
        let cause = format!("its format version is {}, and this gridpuzzle reads up to {VERSION}", header.version);
        return Err(Error::reading(path, cause));
    }
    // serde pushes and a join pulls, so the parser gets a thread.
    let (sender, receiver) = mpsc::sync_channel(4);
    let (mut json, owned_path) = (serde_json::Deserializer::from_reader(bytes()?), path.to_owned());
    let parse = move || {
        if let Err(error) = de::Deserializer::deserialize_map(&mut json, CaseSender(&sender)) {
            let _ = sender.send(vec![Err(Error::reading(&owned_path, error))]);
        }
    };
    std::thread::Builder::new().spawn(parse).map_err(|error| Error::reading(path, error))?;
    Ok((header, Box::new(receiver.into_iter().flatten())))
}

/// Visits the document, then its `cases`.
#[derive(Clone, Copy)]
struct CaseSender<'a>(&'a SyncSender<Vec<Result<Case, Error>>>);

impl<'de> DeserializeSeed<'de> for CaseSender<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for CaseSender<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a report with a list of cases")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut document: A) -> Result<(), A::Error> {
        let mut result = Err(de::Error::missing_field("cases"));
        while let Some(key) = document.next_key::<String>()? {
            match key.as_str() {
                "cases" => result = Ok(document.next_value_seed(self)?),
                _ => _ = document.next_value::<IgnoredAny>()?,
            }
        }
        result
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cases: A) -> Result<(), A::Error> {
        let send = |batch| self.0.send(batch).map_err(de::Error::custom);
        let (mut batch, mut last_file, mut last_number) = (Vec::new(), String::new(), 0);
        while let Some(case) = cases.next_element::<Case>()? {
            if case.key() <= (&last_file, last_number) {
                return Err(de::Error::custom("the cases are not in order of file and number"));
            }
            last_file.clone_from(&case.file);
            last_number = case.number;
            batch.push(Ok(case));
            if batch.len() == CASES_A_BATCH {
                send(std::mem::take(&mut batch))?;
            }
        }
        send(batch)
    }
}
