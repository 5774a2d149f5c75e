//! Creates files so that nothing of the user's is ever overwritten.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a file that appears whole or not at all, and never in place of another.
pub fn write_new_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut draft = draft_beside(path)?;
    draft.write_all(contents)?;
    Ok(draft.persist_noclobber(path).map(drop)?)
}

/// An empty file under a new name in the same folder. It is deleted when dropped.
pub(crate) fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let mut builder = tempfile::Builder::new();
    // It is to become an ordinary file, which the user's umask alone restricts.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder
        .prefix(".shotclock-")
        .tempfile_in(path.parent().unwrap_or(&path))
}
