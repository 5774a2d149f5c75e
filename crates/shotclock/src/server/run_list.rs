//! The list of the runs in the folder.

use std::path::Path;
use std::time::UNIX_EPOCH;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use shotclock_core::{ClockKind, Result};
use shotclock_record::{RunFile, is_being_written};
use shotclock_wording::{Message, Translations};

use super::language::PageLanguage;
use super::reply::{Reply, blocking};
use super::state::SharedServer;

#[derive(Serialize, ts_rs::TS)]
pub struct RunList {
    /// The runs, newest first.
    runs: Vec<RunLine>,
    /// The files that look like runs and cannot be read.
    unreadable: Vec<UnreadableRun>,
}

#[derive(Serialize, ts_rs::TS)]
struct RunLine {
    name: String,
    title: Translations,
    clock: ClockKind,
    players: Vec<String>,
    seeds: usize,
    seeds_planned: u64,
    complete: bool,
    running: bool,
    modified_ms: u64,
}

#[derive(Serialize, ts_rs::TS)]
struct UnreadableRun {
    name: String,
    problem: String,
}

pub async fn list(State(server): SharedServer, PageLanguage(language): PageLanguage) -> Reply<Json<RunList>> {
    blocking(move || {
        let mut list = RunList {
            runs: Vec::new(),
            unreadable: Vec::new(),
        };
        for file in std::fs::read_dir(&server.folder).into_iter().flatten().flatten() {
            let name = file.file_name().display().to_string();
            let Ok(path) = server.path(&name) else { continue };
            match RunLine::read(&name, &path) {
                Ok(line) => list.runs.push(line),
                Err(why) => list.unreadable.push(UnreadableRun {
                    name,
                    problem: Message::from(why).for_page(language),
                }),
            }
        }
        list.runs.sort_by_key(|run| std::cmp::Reverse(run.modified_ms));
        list.unreadable.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Json(list))
    })
    .await
}

impl RunLine {
    fn read(name: &str, path: &Path) -> Result<Self> {
        let run = RunFile::open(path)?;
        let modified = path.metadata().and_then(|file| file.modified()).unwrap_or(UNIX_EPOCH);
        Ok(Self {
            name: name.to_owned(),
            title: run.setup.title().into(),
            clock: run.setup.clock.kind,
            players: run
                .setup
                .entrants
                .iter()
                .map(|entrant| entrant.name().to_owned())
                .collect(),
            seeds: run.counted_seeds()?.len(),
            seeds_planned: run.setup.own_seed_count(),
            complete: run.is_complete()?,
            running: is_being_written(path),
            modified_ms: modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64,
        })
    }
}
