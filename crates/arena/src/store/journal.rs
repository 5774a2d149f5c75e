//! Writing a run. One thread owns the database and commits in groups, so that many calls share one disk flush.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rusqlite::{Connection, OpenFlags, ToSql, params};
use serde_json::json;
use shotclock_players::{Fault, Receipt, Response};
use tokio::sync::oneshot;

use super::format;
use super::lock::Lock;
use super::new_file::write_new_file;
use super::replica::Commit;
use super::{AskKey, MatchRecord, Outgoing, Reading, Relay, StoredPrices};
use crate::{Caps, Error, Halt, Result, Setup, Stop};

/// How long a row that nobody waits on may stay uncommitted. Any such row can be made again for free.
const LINGER: Duration = Duration::from_millis(200);
const QUEUE_LENGTH: usize = 1024;

pub(crate) enum Entry {
    Request(Outgoing),
    /// `id` is the request's row.
    Reply {
        id: i64,
        response: Response,
        receipt: Receipt,
    },
    Match {
        record: MatchRecord,
        replay: String,
        readings: Vec<(AskKey, Reading)>,
    },
    Seed {
        seed: u64,
        skipped: Vec<u64>,
    },
    Setup(Box<Setup>),
    Caps(Caps),
    Prices(StoredPrices),
}

type Posted = (Entry, Option<oneshot::Sender<i64>>);

/// A run that this process alone may write.
pub(crate) struct Writer {
    path: PathBuf,
    lock: Lock,
    pub relay: Option<Relay>,
}

/// The way to add to a run. Entries are committed in the order that they are given.
#[derive(Clone)]
pub(crate) struct Journal {
    queue: SyncSender<Posted>,
    halt: Halt,
}

impl Writer {
    /// Makes a new run. It appears whole or not at all, and never in place of another file.
    pub fn create(path: &Path, setup: &Setup, caps: Caps) -> Result<Self> {
        let cannot = |why: &dyn std::fmt::Display| Error::Failed(format!("cannot create {}: {why}", path.display()));
        fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(|why| cannot(&why))?;
        Self::require_free(path)?;
        let writer = Self::open(path)?;
        Self::require_free(path)?;
        let image = first_image(setup, caps).map_err(|why| cannot(&why))?;
        write_new_file(path, &image).map_err(|why| cannot(&why))?;
        Ok(writer)
    }

    /// Refuses a path that is taken, or whose side files are. SQLite would take those for its own, and delete them.
    pub fn require_free(path: &Path) -> Result<()> {
        let with_suffix = |suffix| {
            let mut name = path.as_os_str().to_owned();
            name.push(suffix);
            PathBuf::from(name)
        };
        match ["", "-wal", "-shm", "-journal"].map(with_suffix).into_iter().find(|path| path.symlink_metadata().is_ok())
        {
            Some(taken) => Err(Error::Input(format!(
                "{} exists and is never overwritten; choose another --out, or continue a run with `shotclock resume`",
                taken.display()
            ))),
            None => Ok(()),
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), lock: Lock::take(path)?, relay: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts the writing thread, which ends when the last [`Journal`] is dropped. A failure to write raises `halt`.
    pub fn start(self, halt: &Halt) -> (Journal, JoinHandle<Result<(), Stop>>) {
        let (queue, posted) = mpsc::sync_channel(QUEUE_LENGTH);
        let journal = Journal { queue, halt: halt.clone() };
        let halt = halt.clone();
        let thread = thread::spawn(move || {
            let Self { path, lock: _held, relay } = self;
            write_until_closed(&path, &posted, relay).map_err(|why| {
                let stop = Stop::Fault(format!("cannot write {}: {why}; mend that first", path.display()));
                halt.raise(stop.clone());
                stop
            })
        });
        (journal, thread)
    }
}

impl Journal {
    /// Queues an entry to be committed soon.
    pub fn add(&self, entry: Entry) {
        // A closed queue means that the writer has failed and has stopped the run.
        let _ = self.queue.send((entry, None));
    }

    /// Queues an entry at once. The future gives its row's id when it is on disk.
    pub fn commit(&self, entry: Entry) -> impl Future<Output = Result<i64, Stop>> + use<> {
        let (done, committed) = oneshot::channel();
        let _ = self.queue.send((entry, Some(done)));
        let halt = self.halt.clone();
        async move { committed.await.map_err(|_| halt.raise(Stop::Fault("cannot write the run file".into()))) }
    }
}

pub(super) fn first_image(setup: &Setup, caps: Caps) -> rusqlite::Result<Vec<u8>> {
    let db = Connection::open_in_memory()?;
    db.pragma_update(None, "application_id", format::APPLICATION_ID)?;
    db.pragma_update(None, "user_version", format::VERSION)?;
    db.execute_batch(include_str!("schema.sql"))?;
    let head = params![json!(setup), json!(caps), env!("CARGO_PKG_VERSION")];
    db.execute("INSERT INTO run (setup, caps, program) VALUES (?, ?, ?)", head)?;
    db.execute("INSERT INTO engine VALUES (?)", [shotclock_page::ENGINE_GZ])?;
    Ok(db.serialize(rusqlite::MAIN_DB)?.to_vec())
}

fn write_until_closed(
    path: &Path,
    posted: &Receiver<Posted>,
    mut relay: Option<Relay>,
) -> Result<(), Box<dyn std::error::Error>> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
    format::migrate(&db)?;
    while let Ok(first) = posted.recv() {
        let group = db.unchecked_transaction()?;
        let (closes, mut waiting, mut next) = (Instant::now() + LINGER, Vec::new(), Ok(first));
        let mut commit = Commit::default();
        while let Ok((entry, done)) = next {
            insert(entry, |sql, values| {
                group.prepare_cached(sql)?.execute(values)?;
                if relay.is_some() { commit.record(sql, values) } else { Ok(()) }
            })?;
            waiting.extend(done.map(|done| (done, group.last_insert_rowid())));
            next = match closes.checked_duration_since(Instant::now()) {
                Some(left) => posted.recv_timeout(if waiting.is_empty() { left } else { Duration::ZERO }),
                None => Err(RecvTimeoutError::Timeout),
            };
        }
        group.commit()?;
        if let Some(relay) = &mut relay {
            relay(&serde_json::to_string(&commit)?)?;
        }
        for (done, row) in waiting {
            let _ = done.send(row);
        }
    }
    // Folds the log into the one file. With a reader still on it this fails, and the log stays, which is as sound.
    let _ = db.execute_batch("PRAGMA busy_timeout = 500; PRAGMA journal_mode = DELETE");
    Ok(())
}

fn insert(entry: Entry, mut run: impl FnMut(&str, &[&dyn ToSql]) -> rusqlite::Result<()>) -> rusqlite::Result<()> {
    match entry {
        Entry::Request(Outgoing {
            key: (key, part),
            player,
            called,
            reserved_usd,
            assumed_usd,
            in_flight,
            backoff,
            request,
        }) => run(
            "INSERT INTO requests
                 (match, seat, channel, ask, part, attempt, player, called, reserved_usd, assumed_usd, in_flight,
                  backoff_us, request)
             SELECT ?1, ?2, ?3, ?4, ?5, 1 + coalesce(max(attempt), 0), ?, ?, ?, ?, ?, ?, ?
             FROM requests WHERE (match, seat, channel, ask, part) = (?1, ?2, ?3, ?4, ?5)",
            params![
                key.match_id,
                key.seat,
                key.channel.name(),
                key.ask,
                part,
                player,
                called,
                reserved_usd,
                assumed_usd,
                in_flight,
                backoff.as_micros() as u64,
                request.body
            ],
        ),
        Entry::Reply { id, response, receipt } => run(
            "INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                id,
                json!(response.delivery).to_string(),
                response.latency.as_micros() as u64,
                receipt.fault.map(|(Fault::Passing { reason, .. } | Fault::Fatal(reason))| reason),
                receipt.model,
                receipt.usage.map(|usage| usage.input_tokens),
                receipt.usage.map(|usage| usage.output_tokens),
                receipt.usage.map(|usage| usage.reasoning_tokens),
                receipt.cost_usd,
                response.body,
                receipt.host,
                receipt.server_time.map(|time| time.as_micros() as u64)
            ],
        ),
        Entry::Match { record, replay, readings } => {
            let MatchRecord { id, seed, ticks, hash, seats, timing } = record;
            let timing = timing.map(|timing| json!(timing));
            run("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", params![id, seed, ticks, hash, json!(seats), timing])?;
            run("INSERT INTO replays VALUES (?, ?)", params![id, replay])?;
            readings.iter().try_for_each(|(key, reading)| {
                let row = params![id, key.seat, key.channel.name(), key.ask, json!(reading)];
                run("INSERT INTO readings VALUES (?, ?, ?, ?, ?)", row)
            })
        }
        Entry::Seed { seed, skipped } => run("INSERT INTO seeds VALUES (?, ?)", params![seed, json!(skipped)]),
        Entry::Setup(setup) => run("UPDATE run SET setup = ?", params![json!(setup)]),
        Entry::Prices(prices) => run("UPDATE run SET prices = ?", params![json!(prices)]),
        Entry::Caps(caps) => run("UPDATE run SET caps = ?", params![json!(caps)]),
    }
}
