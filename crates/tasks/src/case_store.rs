//! Keeps cases in a temporary file, so that a run needs little memory however many it has.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use shotclock_core::{Case, Rng};
use shotclock_wording::{Message, message};

pub struct CaseStore {
    file: Mutex<BufWriter<File>>,
    bytes_written: u64,
    spans: Vec<Span>,
}

/// Where a case is in the file.
#[derive(Clone, Copy)]
struct Span {
    start: u64,
    length: usize,
}

impl CaseStore {
    pub fn new() -> Result<Self, Message> {
        let file = BufWriter::new(tempfile::tempfile().map_err(cannot_keep)?);
        Ok(Self {
            file: file.into(),
            bytes_written: 0,
            spans: Vec::new(),
        })
    }

    /// Adds a case at the end. Every case must be added before any is read.
    pub fn push(&mut self, mut case: Case) -> Result<(), Message> {
        // The state is JSON already, and follows the rest as it is.
        let state = std::mem::take(&mut case.state);
        let mut bytes = serde_json::to_vec(&case).map_err(|why| cannot_keep(why.into()))?;
        bytes.push(b'\n');
        bytes.extend(state.as_bytes());
        self.file.get_mut().unwrap().write_all(&bytes).map_err(cannot_keep)?;
        self.spans.push(Span {
            start: self.bytes_written,
            length: bytes.len(),
        });
        self.bytes_written += bytes.len() as u64;
        Ok(())
    }

    pub(crate) fn retain(&mut self, is_kept: &[bool]) {
        let mut is_kept = is_kept.iter();
        self.spans.retain(|_| is_kept.next() == Some(&true));
    }

    pub(crate) fn shuffle(&mut self, seed: u64) {
        Rng::stream(seed, "cases").shuffle(&mut self.spans);
    }

    pub(crate) fn get(&self, place: usize) -> Result<Case, Message> {
        let span = self.spans.get(place).ok_or(message!("cases-missing"))?;
        let read = || -> io::Result<Case> {
            let mut bytes = vec![0; span.length];
            let mut file = self.file.lock().unwrap();
            file.seek(SeekFrom::Start(span.start))?;
            file.get_mut().read_exact(&mut bytes)?;
            drop(file);
            let text = str::from_utf8(&bytes).map_err(io::Error::other)?;
            let (rest, state) = text.split_once('\n').unwrap_or_default();
            Ok(Case {
                state: state.into(),
                ..serde_json::from_str(rest)?
            })
        };
        read().map_err(cannot_keep)
    }

    pub(crate) fn place_of_largest(&self) -> usize {
        (0..self.spans.len())
            .max_by_key(|&place| self.spans[place].length)
            .unwrap_or(0)
    }

    /// Returns the places of the last `searched` cases, starting with those that are nearest to the mean size.
    pub(crate) fn places_of_typical(&self, searched: usize) -> Vec<usize> {
        let mean = self.bytes_written as usize / self.spans.len().max(1);
        let mut last: Vec<usize> = (0..self.spans.len()).rev().take(searched).collect();
        last.sort_by_key(|&place| self.spans[place].length.abs_diff(mean));
        last
    }
}

fn cannot_keep(why: io::Error) -> Message {
    message!("cases-no-room", why)
}
