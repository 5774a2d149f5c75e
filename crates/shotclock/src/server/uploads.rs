//! Files of cases that the page has sent. They are kept only in memory.

use std::collections::VecDeque;
use std::sync::Mutex;

use axum::http::StatusCode;
use shotclock_tasks::Source;
use shotclock_wording::message;

use super::reply::{Refusal, Reply};

pub const MAX_UPLOAD_BYTES: usize = 64 << 20;
const MAX_UPLOADS: usize = 4;

/// The latest uploads with their ids, oldest first.
#[derive(Default)]
pub struct Uploads(Mutex<VecDeque<(u64, Source)>>);

impl Uploads {
    /// Keeps a file, in place of the oldest if there is no room, and returns its id.
    pub fn add(&self, source: Source) -> u64 {
        let mut kept = self.0.lock().unwrap();
        let id = kept.back().map_or(1, |(last, _)| last + 1);
        if kept.len() == MAX_UPLOADS {
            kept.pop_front();
        }
        kept.push_back((id, source));
        id
    }

    pub fn get(&self, id: u64) -> Reply<Source> {
        let kept = self.0.lock().unwrap();
        let found = kept.iter().find(|(own, _)| *own == id);
        found.map(|(_, source)| source.clone()).ok_or_else(|| {
            Refusal(
                StatusCode::NOT_FOUND,
                message!("server-upload-gone", max_uploads = MAX_UPLOADS),
            )
        })
    }
}
