//! Where a file of cases comes from.

use encoding_rs::{Encoding, UTF_8};
use shotclock_core::Error;
use std::fs::File;
use std::io::BufRead;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use shotclock_wording::{Message, message};

/// A file of cases.
#[derive(Clone, Debug)]
pub enum Source {
    /// A file on disk.
    Path(PathBuf),
    /// A file that was uploaded, or made by a program.
    Contents {
        /// Its name, whose extension gives its format.
        name: String,
        bytes: Arc<[u8]>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Delimited,
    Json,
    Workbook,
    Compressed,
    Parquet,
    OtherTable,
}

pub(super) trait ReadAndSeek: Read + Seek {}

impl<T: Read + Seek> ReadAndSeek for T {}

impl Source {
    /// Returns the file's name, without its folder.
    pub fn file_name(&self) -> String {
        self.path().file_name().unwrap_or_default().display().to_string()
    }

    /// Whether its extension is that of a table, even of one that cannot be read.
    pub fn is_a_table(&self) -> bool {
        self.format().is_some()
    }

    pub(crate) fn error(&self, why: Message) -> Error {
        Error::Input(message!("in-file", path = self.path(), why))
    }

    pub(crate) fn format(&self) -> Option<Format> {
        Some(match &*self.path().extension()?.to_string_lossy().to_lowercase() {
            "csv" | "tsv" | "txt" => Format::Delimited,
            "jsonl" | "ndjson" | "json" => Format::Json,
            "xlsx" | "xlsm" => Format::Workbook,
            "gz" | "zip" | "bz2" | "xz" | "zst" | "7z" | "tgz" => Format::Compressed,
            "parquet" => Format::Parquet,
            "xls" | "ods" | "numbers" | "arrow" => Format::OtherTable,
            _ => return None,
        })
    }

    pub(super) fn bytes(&self) -> Result<Box<dyn ReadAndSeek>, Message> {
        match self {
            // The rows are read twice, which a pipe would not allow.
            Self::Path(path) if path.exists() && !path.is_file() => Err(message!("file-not-ordinary")),
            Self::Path(path) => Ok(Box::new(BufReader::new(File::open(path).map_err(cannot_read)?))),
            Self::Contents { bytes, .. } => Ok(Box::new(Cursor::new(bytes.clone()))),
        }
    }

    /// Reads the file in the encoding that its byte order mark names, or else in this one, or else as UTF-8.
    pub(super) fn text(&self, encoding: Option<&str>) -> Result<impl BufRead + use<>, Message> {
        let named = |name: &str| Encoding::for_label(name.as_bytes()).ok_or(message!("file-unknown-encoding", name));
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding.map(named).transpose()?.filter(|&encoding| encoding != UTF_8));
        decoder.utf8_passthru(true).strip_bom(true).bom_override(true);
        Ok(BufReader::new(decoder.build(self.bytes()?)))
    }

    fn path(&self) -> &Path {
        match self {
            Self::Path(path) => path,
            Self::Contents { name, .. } => Path::new(name),
        }
    }
}

pub(super) fn cannot_read(why: impl std::fmt::Display) -> Message {
    message!("file-cannot-read", why = why.to_string())
}

/// UTF-16 with no byte order mark is valid UTF-8, but for its NULs.
pub(super) fn text_of(bytes: &[u8], line: u64) -> Result<&str, Message> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| message!("file-not-utf-8", line = line.to_string()))
}
