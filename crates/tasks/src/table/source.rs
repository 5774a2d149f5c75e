//! Where a file of cases comes from.

use std::fs::File;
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

pub(super) trait ReadAndSeek: Read + Seek {}

impl<T: Read + Seek> ReadAndSeek for T {}

impl Source {
    /// Returns the file's name, without its folder.
    pub fn file_name(&self) -> String {
        self.path().file_name().unwrap_or_default().display().to_string()
    }

    pub(crate) fn shown_name(&self) -> String {
        self.path().display().to_string()
    }

    pub(super) fn extension(&self) -> String {
        self.path()
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    pub(super) fn bytes(&self) -> Result<Box<dyn ReadAndSeek>, Message> {
        match self {
            // The rows are read twice, which a pipe would not allow.
            Self::Path(path) if path.exists() && !path.is_file() => Err(message!("file-not-ordinary")),
            Self::Path(path) => Ok(Box::new(BufReader::new(File::open(path).map_err(cannot_read)?))),
            Self::Contents { bytes, .. } => Ok(Box::new(Cursor::new(bytes.clone()))),
        }
    }

    /// Reads the file as UTF-8, or in the encoding that its byte order mark names.
    pub(super) fn text(&self) -> Result<impl Read + use<>, Message> {
        Ok(DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(self.bytes()?))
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

pub(super) fn not_utf8(line: u64) -> Message {
    message!("file-not-utf-8", line = line.to_string())
}
