use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// The sole right to write a run. The system releases it however the process ends.
///
/// It is taken on a file beside the run, since on some systems a lock on the database would shut readers out.
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn take(run: &Path) -> Result<Self> {
        let path = run.canonicalize().unwrap_or_else(|_| run.to_owned()).with_added_extension("lock");
        let cannot = |why| Error::Failed(format!("cannot write beside {}: {why}", run.display()));
        let file = File::create(&path).map_err(cannot)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { path, _file: file }),
            Err(TryLockError::Error(why)) => Err(cannot(why)),
            Err(TryLockError::WouldBlock) => Err(Error::Failed(format!(
                "another process is writing {}; wait for it or stop it (`shotclock report` works meanwhile)",
                run.display()
            ))),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One left behind is harmless.
        let _ = fs::remove_file(&self.path);
    }
}
