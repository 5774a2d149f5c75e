//! A run that the server has started. It goes on whether or not a page is open.

use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};

use shotclock_arena::{LiveMatches, Progress, RunPlan};
use shotclock_calls::{Halt, Stop};
use shotclock_core::Result;
use shotclock_record::Setup;
use shotclock_wording::Message;

pub struct Job {
    /// The name of its run file.
    pub name: String,
    pub setup: Setup,
    pub live_matches: LiveMatches,
    halt: Halt,
    progress: Mutex<Progress>,
    /// Set when it ends, to why it stopped early if it did.
    ending: OnceLock<Option<Message>>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Job {
    /// Opens the plan's run file, and plays it on a thread of its own.
    pub fn start(mut plan: RunPlan) -> Result<Arc<Self>> {
        let live_matches = LiveMatches::default();
        plan.show_matches_in(&live_matches);
        let setup = plan.setup().clone();
        let progress = Progress {
            matches: setup.own_match_count(),
            ..Progress::default()
        };
        let run = plan.open()?;
        let job = Arc::new(Self {
            name: run.path().file_name().unwrap_or_default().display().to_string(),
            setup,
            live_matches,
            halt: Halt::default(),
            progress: progress.into(),
            ending: OnceLock::new(),
            thread: None.into(),
        });
        let playing = job.clone();
        *job.thread.lock().unwrap() = Some(thread::spawn(move || {
            let played = run.play(&playing.halt, |progress| *playing.progress.lock().unwrap() = progress);
            playing.ending.get_or_init(|| match played {
                Ok(stop) => stop.map(|stop| stop.message()),
                Err(error) => Some(error.into()),
            });
        }));
        Ok(job)
    }

    pub fn is_running(&self) -> bool {
        self.ending.get().is_none()
    }

    /// Whether it has been told to stop.
    pub fn is_halted(&self) -> bool {
        self.halt.check().is_err()
    }

    pub fn progress(&self) -> Progress {
        self.progress.lock().unwrap().clone()
    }

    /// Returns why it stopped early, if it has.
    pub fn stop_reason(&self) -> Option<Message> {
        self.ending.get().cloned().flatten()
    }

    /// Tells it to stop once its calls in flight are stored.
    pub fn interrupt(&self) {
        self.halt.raise(Stop::Interrupted);
    }

    pub fn wait(&self) {
        drop(self.thread.lock().unwrap().take().map(JoinHandle::join));
    }
}
