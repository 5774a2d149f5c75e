//! Writes `--log` on a thread of its own, so that the disk never delays an answer.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use shotclock_core::{Error, Result};
use shotclock_wording::{count, message};

use crate::terminal::say;

const MOST_WAITING_BYTES: usize = 16 << 20;
const LONGEST_FINISH: Duration = Duration::from_secs(2);

pub struct RequestLog {
    lines: Sender<String>,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    waiting_bytes: AtomicUsize,
    waiting: AtomicUsize,
    lost: AtomicUsize,
}

impl RequestLog {
    pub fn open(path: &Path) -> Result<Self> {
        if path.extension().is_some_and(|extension| extension == "db") {
            return Err(Error::Input(message!("answer-log-is-a-run", path)));
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        // A pipe that is opened for reading too does not wait for a reader.
        let file = options.read(true).append(true).create(true).open(path);
        let file = file.map_err(|why| Error::Input(message!("cannot-write", path, why)))?;
        let (lines, received) = channel();
        let counts = Arc::<Counts>::default();
        let shared = counts.clone();
        std::thread::spawn(move || write_lines(file, received, &shared));
        Ok(Self { lines, counts })
    }

    pub fn add(&self, line: String) {
        if self.counts.waiting_bytes.load(Relaxed) > MOST_WAITING_BYTES {
            self.counts.lost.fetch_add(1, Relaxed);
            return;
        }
        self.counts.waiting_bytes.fetch_add(line.len() + 1, Relaxed);
        self.counts.waiting.fetch_add(1, Relaxed);
        let _ = self.lines.send(line + "\n");
    }

    pub fn lost_lines(&self) -> usize {
        self.counts.lost.load(Relaxed)
    }

    /// Gives the last lines a moment to be written, and says if any were lost.
    pub fn finish(&self) {
        let began = Instant::now();
        while self.counts.waiting.load(Relaxed) > 0 && began.elapsed() < LONGEST_FINISH {
            std::thread::sleep(Duration::from_millis(1));
        }
        let lost = self.lost_lines() + self.counts.waiting.load(Relaxed);
        if lost > 0 {
            say(format_args!("warning: the log lost {}.", count(lost as u64, "line")));
        }
    }
}

fn write_lines(mut file: File, lines: Receiver<String>, counts: &Counts) {
    for line in lines {
        let length = file.metadata().map(|file| file.len());
        if let Err(why) = file.write_all(line.as_bytes()) {
            // Part of a line would spoil the next one too.
            let _ = length.and_then(|length| file.set_len(length));
            if counts.lost.fetch_add(1, Relaxed) == 0 {
                say(format_args!("warning: the log is losing lines: {why}"));
            }
        }
        counts.waiting_bytes.fetch_sub(line.len(), Relaxed);
        counts.waiting.fetch_sub(1, Relaxed);
    }
}
