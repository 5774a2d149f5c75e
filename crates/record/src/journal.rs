//! Adds entries to a run file. One thread owns the database and commits in groups, so that many calls share one flush.

use rusqlite::ErrorCode;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use crate::commit::{Commit, Relay};
use crate::database::OPEN_EXISTING;
use crate::entry::Entry;
use crate::format;
use crate::texts::Texts;

/// How long a row that nobody waits for may stay uncommitted. Any such row can be made again for free.
const LINGER: Duration = Duration::from_millis(200);
const READERS_WAITED_FOR: Duration = Duration::from_secs(60);
const QUEUE_LENGTH: usize = 1024;

/// The way to add to a run. Entries are committed in the order in which they are given.
#[derive(Clone)]
pub struct Journal {
    queue: SyncSender<Queued>,
}

/// The run file could not be written. The writer has already reported why.
#[derive(Debug)]
pub struct WriteFailure;

pub(crate) struct Queued {
    entry: Entry,
    /// Takes the entry's row id once it is on disk.
    committed: Option<oneshot::Sender<i64>>,
}

impl Journal {
    pub(crate) fn new() -> (Self, Receiver<Queued>) {
        let (queue, queued) = mpsc::sync_channel(QUEUE_LENGTH);
        (Self { queue }, queued)
    }

    /// Queues an entry to be committed soon.
    pub fn add(&self, entry: Entry) {
        // A closed queue means that the writer has failed, and has said so.
        let _ = self.queue.send(Queued { entry, committed: None });
    }

    /// Queues an entry at once. The future gives the id of its row when it is on disk.
    pub fn commit(&self, entry: Entry) -> impl Future<Output = Result<i64, WriteFailure>> + use<> {
        let (committed, row) = oneshot::channel();
        let _ = self.queue.send(Queued {
            entry,
            committed: Some(committed),
        });
        async move { row.await.map_err(|_| WriteFailure) }
    }
}

/// Commits what is queued until the last [`Journal`] is dropped. After a failure, nobody who waits is told to go ahead.
pub(crate) fn write_until_closed(
    path: &Path,
    queued: &Receiver<Queued>,
    mut relay: Option<Relay>,
    waiting: &mut Vec<(oneshot::Sender<i64>, i64)>,
) -> Result<(), Box<dyn std::error::Error>> {
    let db = open_for_writing(path)?;
    let mut texts = Texts::default();
    while let Ok(first) = queued.recv() {
        let transaction = db.unchecked_transaction()?;
        let closes_at = Instant::now() + LINGER;
        let mut commit = Commit::default();
        let mut next = Ok(first);
        while let Ok(Queued { entry, committed }) = next {
            let inserted = entry.insert(&mut texts, &mut |sql, values| {
                transaction.prepare_cached(sql)?.execute(values)?;
                if relay.is_some() {
                    commit.record(sql, values)
                } else {
                    Ok(())
                }
            });
            waiting.extend(committed.map(|committed| (committed, transaction.last_insert_rowid())));
            inserted?;
            next = match closes_at.checked_duration_since(Instant::now()) {
                Some(left) => queued.recv_timeout(if waiting.is_empty() { left } else { Duration::ZERO }),
                None => Err(RecvTimeoutError::Timeout),
            };
        }
        transaction.commit()?;
        if let Some(relay) = &mut relay {
            relay(&serde_json::to_string(&commit)?)?;
        }
        for (committed, row) in waiting.drain(..) {
            let _ = committed.send(row);
        }
    }
    close(db);
    Ok(())
}

/// Opens a run in the current format, with a log, so that readers and the writer never wait for each other.
pub(crate) fn open_for_writing(path: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(path, OPEN_EXISTING)?;
    // SQLite would keep new readers out while it waited, and a report that has begun needs a second connection.
    db.busy_timeout(Duration::ZERO)?;
    let started = Instant::now();
    while let Err(why) = db.execute_batch("PRAGMA journal_mode = WAL") {
        if why.sqlite_error_code() != Some(ErrorCode::DatabaseBusy) || started.elapsed() > READERS_WAITED_FOR {
            return Err(why);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    db.busy_timeout(READERS_WAITED_FOR)?;
    db.execute_batch("PRAGMA synchronous = FULL")?;
    format::migrate(&db)?;
    Ok(db)
}

/// Folds the log into the one file. If a reader still has it open, the log stays, which is just as safe.
pub(crate) fn close(db: Connection) {
    let _ = db.execute_batch("PRAGMA busy_timeout = 500; PRAGMA journal_mode = DELETE");
}
