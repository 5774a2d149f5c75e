//! Keeps two processes from writing one run.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use shotclock_core::{Error, Result};
use shotclock_wording::message;

/// The sole right to write a run. The system releases it however the process ends.
///
/// It is taken on a file beside the run, since on some systems a lock on the database would shut readers out.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    pub fn take(run: &Path) -> Result<Self> {
        let path = lock_path(run);
        let cannot = |why| Error::Failed(message!("run-cannot-lock", path = run, why));
        let file = File::options().append(true).create(true).open(&path).map_err(cannot)?;
        let mut locked = file.try_lock();
        if locked.is_err() {
            // A reader that only asks whether the run is being written holds the lock for a moment.
            std::thread::sleep(std::time::Duration::from_millis(20));
            locked = file.try_lock();
        }
        match locked {
            Ok(()) => Ok(Self { path, _file: file }),
            Err(TryLockError::Error(why)) => Err(cannot(why)),
            Err(TryLockError::WouldBlock) => Err(Error::Failed(message!("run-is-locked", path = run))),
        }
    }
}

/// Whether a process has taken the lock of this run, or was killed while it held it.
pub(crate) fn is_locked(run: &Path) -> bool {
    lock_path(run).exists()
}

/// Whether some process is writing this run now.
pub fn is_being_written(run: &Path) -> bool {
    File::open(lock_path(run)).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The lock is deleted afterwards, so its name is one that no file of the user's has.
fn lock_path(run: &Path) -> PathBuf {
    let run = run.canonicalize().unwrap_or_else(|_| run.to_owned());
    run.with_file_name(format!(
        ".{}.shotclock-lock",
        run.file_name().unwrap_or_default().display()
    ))
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One left behind is harmless.
        let _ = fs::remove_file(&self.path);
    }
}
