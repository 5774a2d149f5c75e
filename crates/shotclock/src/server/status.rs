//! How a run stands, whether it is being played or not.

use serde::Serialize;
use shotclock_arena::{LiveMatch, Progress};
use shotclock_core::{Result, Seat};
use shotclock_record::{RunFile, Setup};

use super::reply::Reply;
use super::state::Server;

#[derive(Serialize, ts_rs::TS)]
pub struct RunStatus {
    #[serde(flatten)]
    progress: Progress,
    pub running: bool,
    /// Whether it is only waiting for its calls in flight before it stops.
    stopping: bool,
    playing: Vec<MatchInPlay>,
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
    pub fn of(server: &Server, name: &str) -> Reply<Self> {
        match server.job(name) {
            Some(job) if job.is_running() => {
                let playing = job
                    .live_matches
                    .all()
                    .iter()
                    .map(|live| MatchInPlay::new(live, &job.setup))
                    .collect();
                Ok(Self {
                    progress: job.progress(),
                    running: true,
                    stopping: job.is_halted(),
                    playing,
                    stopped: None,
                })
            }
            job => Ok(Self {
                progress: stored_progress(&server.open(name)?)?,
                running: false,
                stopping: false,
                playing: Vec::new(),
                stopped: job.and_then(|job| job.stop_reason()),
            }),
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
    run.calls.each_call(|call| {
        progress.calls += 1;
        progress.spent_usd += call.most_cost_usd().unwrap_or(0.0);
    })?;
    Ok(progress)
}
