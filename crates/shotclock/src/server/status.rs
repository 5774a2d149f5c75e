//! How a run stands, whether it is being played or not.

use serde::Serialize;
use shotclock_arena::{LiveMatch, Progress};
use shotclock_core::{Result, Seat};
use shotclock_record::{CallRecord, RunFile, Setup, is_being_written};
use shotclock_wording::Language;

use super::language::reword;
use super::reply::Reply;
use super::state::Server;

#[derive(Serialize, ts_rs::TS)]
pub struct RunStatus {
    #[serde(flatten)]
    progress: Progress,
    pub running: bool,
    /// Whether it is only waiting for its calls in flight before it stops.
    stopping: bool,
    /// Whether it is another process that is playing it, such as the command line, which alone can stop it.
    elsewhere: bool,
    playing: Vec<MatchInPlay>,
    /// What the user should hear at once, such as that a model is too slow to compete.
    advice: Vec<String>,
    /// Why it stopped early, if this server was playing it and it did.
    stopped: Option<String>,
}

#[derive(Serialize, ts_rs::TS)]
struct MatchInPlay {
    id: u64,
    seed: u64,
    seats: Vec<String>,
    person: Option<Seat>,
}

impl RunStatus {
    pub fn of(server: &Server, name: &str, language: Language) -> Reply<Self> {
        match server.job(name) {
            Some(job) if job.is_running() => {
                let mut progress = job.progress();
                progress
                    .trouble
                    .iter_mut()
                    .chain(&mut progress.activity)
                    .for_each(|words| reword(words, language));
                let playing = job
                    .live_matches
                    .all()
                    .iter()
                    .map(|live| MatchInPlay::new(live, &job.setup))
                    .collect();
                Ok(Self {
                    advice: progress.advice.iter().map(|advice| advice.for_page(language)).collect(),
                    progress,
                    running: true,
                    stopping: job.is_halted(),
                    elsewhere: false,
                    playing,
                    stopped: None,
                })
            }
            job => {
                let elsewhere = is_being_written(&server.path(name)?);
                let stop_reason = job.filter(|_| !elsewhere).and_then(|job| job.stop_reason());
                Ok(Self {
                    progress: stored_progress(&server.open(name)?)?,
                    running: elsewhere,
                    stopping: false,
                    elsewhere,
                    playing: Vec::new(),
                    advice: Vec::new(),
                    stopped: stop_reason.map(|why| why.for_page(language)),
                })
            }
        }
    }
}

impl MatchInPlay {
    fn new(LiveMatch { scheduled, person, .. }: &LiveMatch, setup: &Setup) -> Self {
        let seats = scheduled
            .players
            .iter()
            .map(|&player| setup.entrants[player].name().to_owned())
            .collect();
        Self {
            id: scheduled.id,
            seed: scheduled.seed,
            seats,
            person: *person,
        }
    }
}

fn stored_progress(run: &RunFile) -> Result<Progress> {
    let matches_done = run.match_count()?;
    let planned = run.setup.own_match_count();
    let matches = if run.is_complete()? { matches_done } else { planned };
    let mut progress = Progress {
        matches_done,
        matches,
        ..Progress::default()
    };
    let mut count = |call: CallRecord| {
        progress.calls += 1;
        progress.spent_usd += call.most_cost_usd().unwrap_or(0.0);
    };
    run.calls.each_call(&mut count)?;
    run.calls.each_dropped_call(count)?;
    Ok(progress)
}
