//! Creates a run file, and holds the sole right to write it.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use shotclock_core::{Error, Result};
use shotclock_wording::{Message, message};

use crate::commit::Relay;
use crate::header::Header;
use crate::journal::{Journal, write_until_closed};
use crate::lock::{Lock, is_locked};

/// A file that this process alone may write.
pub struct Writer {
    path: PathBuf,
    lock: Lock,
    relay: Option<Relay>,
}

impl Writer {
    /// Makes a new file. It appears whole or not at all, and never in place of another file.
    pub fn create(path: &Path, header: &Header) -> Result<Self> {
        let cannot =
            |why: &dyn std::fmt::Display| Error::Failed(message!("run-cannot-create", path, why = why.to_string()));
        fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(|why| cannot(&why))?;
        Self::require_free(path)?;
        let writer = Self::open(path)?;
        let draft = header.write_draft(path).map_err(|why| cannot(&why))?;
        draft.persist_noclobber(path).map_err(|why| cannot(&why))?;
        Ok(writer)
    }

    /// Takes the right to write a file that exists.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            lock: Lock::take(path)?,
            relay: None,
        })
    }

    /// Opens the file if it exists, and otherwise makes it.
    pub fn open_or_create(path: &Path, header: &Header) -> Result<Self> {
        if path.exists() {
            Self::open(path)
        } else {
            Self::create(path, header)
        }
    }

    /// Whether a new run could be made at this path, and nobody else is about to make one there.
    pub fn is_free(path: &Path) -> bool {
        Self::require_free(path).is_ok() && !is_locked(path)
    }

    /// Refuses a path that is taken, or whose side files are. SQLite would take those for its own, and delete them.
    pub(crate) fn require_free(path: &Path) -> Result<()> {
        let with_suffix = |suffix| {
            let mut name = path.as_os_str().to_owned();
            name.push(suffix);
            PathBuf::from(name)
        };
        match ["", "-wal", "-shm", "-journal"]
            .map(with_suffix)
            .into_iter()
            .find(|path| path.symlink_metadata().is_ok())
        {
            Some(taken) => Err(Error::Input(message!("run-exists", path = taken.as_path()))),
            None => Ok(()),
        }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Sends every commit to the [`Replica`](crate::Replica) that this file was copied from.
    pub fn relay_with(&mut self, relay: Relay) {
        self.relay = Some(relay);
    }

    /// Starts the writing thread, which ends when the last [`Journal`] is dropped.
    /// If it fails, it calls `on_failure` with the reason before anyone who waits for a commit hears of that.
    pub fn start(
        self,
        on_failure: impl FnOnce(&Message) + Send + 'static,
    ) -> (Journal, JoinHandle<Result<(), Message>>) {
        let (journal, queued) = Journal::new();
        let thread = thread::spawn(move || {
            let Self {
                path,
                lock: _held,
                relay,
            } = self;
            let mut waiting = Vec::new();
            write_until_closed(&path, &queued, relay, &mut waiting)
                .map_err(|why| message!("run-cannot-write", path = &*path, why = why.to_string()))
                .inspect_err(|why| on_failure(why))
        });
        (journal, thread)
    }
}
