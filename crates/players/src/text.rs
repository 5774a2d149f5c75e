//! Reads the text files that users give.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::SetupError;

const MAX_BYTES: u64 = 1 << 20;

/// Reads a file of up to 1 MiB as UTF-8, or in the encoding that its byte order mark names.
pub fn read_text(path: &Path) -> Result<String, SetupError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 > MAX_BYTES => {
            Err(SetupError(format!("{} is over the limit of 1 MiB", path.display())))
        }
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(why) => Err(SetupError(format!("cannot read {}: {why}", path.display()))),
    }
}
