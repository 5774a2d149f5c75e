//! A simulator as a task.

use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{
    Ask, Channel, Clock, Episode, EpisodeSetup, Error, LiveEpisode, Metric, Pending, Played, Replay, Result, SampleAsk,
    SampleAsks, Setting, Settings, Simulation, SimulatorSource, StoredEpisode, Task, TaskInfo, Tempo, Tick,
};
use shotclock_process::redact::Redactor;

use super::episode::SimulatorEpisode;
use super::launch::{Launch, SimulatorOptions};
use super::playback::EpisodePlayback;
use super::pool::Pool;

const DECISION_TICKS: Setting = Setting {
    key: "decision_ticks",
    default: 1,
    grows_with: None,
    range: 1..=1_000_000,
    help: "the fewest ticks from one ask to the next",
};
/// When latency counts, a faster model is asked more often. The estimate spans these two.
const SLOW_LATENCY: Duration = Duration::from_secs(1);
const FAST_LATENCY: Duration = Duration::from_millis(100);
/// It assumes that good play lasts at most this many times as long as random play, since `max_ticks` may be far off.
const STRONG_OVER_RANDOM: Tick = 25;

/// A simulator with its settings.
pub struct SimulatorTask {
    /// What a run stores of it.
    pub simulation: Simulation,
    info: TaskInfo,
    pool: Arc<Pool>,
    /// Asks from an episode of random play, which the estimate and the warm-up use.
    pub(super) samples: Vec<Ask>,
    /// How long that episode lasted, if it ended.
    pub(super) ticks_of_random_play: Option<Tick>,
}

impl SimulatorTask {
    /// Starts a simulator for a new run. Each setting is a key and a value, and `brief` replaces the simulator's own.
    pub fn new(
        source: &SimulatorSource,
        options: &SimulatorOptions,
        settings: &[(String, String)],
        brief: Option<&str>,
        redactor: Redactor,
    ) -> Result<Self> {
        let settings = read_settings(settings)?;
        let launch = Launch::new(source, options, redactor);
        let pool = launch.and_then(Pool::describe).map_err(Error::Input)?;
        let simulation = Simulation {
            source: source.clone(),
            description: pool.description.clone(),
            brief: brief.map(str::to_owned),
            is_repeatable: true,
        };
        Ok(Self::assemble(simulation, pool, settings))
    }

    /// Makes the task of a stored run. No simulator is started until an episode is.
    pub fn stored(
        simulation: &Simulation,
        options: &SimulatorOptions,
        settings: &[(String, String)],
        redactor: Redactor,
    ) -> Result<Self> {
        let launch = match options.trust_needed(&simulation.source) {
            Some(facts) => Err(format!("{facts}, which only --trust on the command line can allow")),
            None => Launch::new(&simulation.source, options, redactor),
        };
        let pool = Pool::expecting(simulation.description.clone(), launch);
        Ok(Self::assemble(simulation.clone(), pool, read_settings(settings)?))
    }

    /// Makes sure that the simulator starts, and is the one that the run began with.
    pub fn require_ready(&self) -> Result<()> {
        self.pool.lease().connection().map(drop).map_err(Error::Failed)
    }

    /// Ends the copies of the simulator that no episode is using.
    pub fn end_idle_copies(&self) {
        self.pool.end_idle();
    }

    fn assemble(simulation: Simulation, pool: Pool, settings: Settings) -> Self {
        let description = &simulation.description;
        let metric = Metric {
            lowest: description.score_range.map(|[lowest, _]| lowest),
            highest: description.score_range.map(|[_, highest]| highest),
            ..Metric::unbounded("reward")
        };
        let info = TaskInfo {
            settings,
            can_be_live: true,
            ..TaskInfo::solo(
                &description.name,
                Tempo::RealTime(description.ticks_per_second()),
                metric,
            )
        };
        Self {
            simulation,
            info,
            pool: Arc::new(pool),
            samples: Vec::new(),
            ticks_of_random_play: None,
        }
    }

    /// Starts an episode.
    pub fn episode(&self, setup: &EpisodeSetup) -> Result<SimulatorEpisode, String> {
        let decision_ticks = self.info.settings[&DECISION_TICKS];
        SimulatorEpisode::start(
            self.pool.lease(),
            setup,
            self.info.log(setup),
            &self.simulation,
            decision_ticks,
        )
    }

    /// Starts playing a stored episode again.
    pub fn playback(&self, setup: &EpisodeSetup, stored: Arc<Replay>) -> Result<EpisodePlayback, String> {
        Ok(EpisodePlayback::new(self.episode(setup)?, setup, stored))
    }

    /// Plays a stored episode to its end, and fails unless it comes out as it is stored.
    pub fn replay(&self, setup: &EpisodeSetup, stored: &Replay) -> Result<Played, String> {
        let played = self.playback(setup, Arc::new(stored.clone()))?.finish()?;
        let mut pairs = played.replay.observations.iter().zip(&stored.observations);
        let hint = if self.simulation.is_repeatable {
            "it may have changed"
        } else {
            "it is not repeatable"
        };
        match pairs.find(|(now, before)| now != before) {
            Some((_, before)) => Err(format!(
                "the simulator plays it differently by tick {}; {hint}",
                before.tick
            )),
            None if played.replay != *stored => Err("its inputs do not land as they are stored".into()),
            None => Ok(played),
        }
    }
}

fn read_settings(settings: &[(String, String)]) -> Result<Settings> {
    let changes = settings.iter().map(|(key, value)| (key, value));
    Settings::new("simulator", &[DECISION_TICKS], changes).map_err(Error::Input)
}

impl Task for SimulatorTask {
    fn info(&self) -> &TaskInfo {
        &self.info
    }

    fn sample_asks(&self, clock: Clock) -> SampleAsks {
        let ticks_per_ask = |latency| {
            clock
                .delay(self.info.tempo, latency)
                .max(self.info.settings[&DECISION_TICKS])
        };
        let (spare, asks) = match &self.samples[..] {
            [spare, asks @ ..] if !asks.is_empty() => (Some(spare.clone()), asks),
            asks => (None, asks),
        };
        let times_each = |ticks: Tick, latency| f64::from(ticks.div_ceil(ticks_per_ask(latency))) / asks.len() as f64;
        let max_ticks = self.simulation.description.max_ticks;
        let weak_ticks = self.ticks_of_random_play.unwrap_or(max_ticks);
        let sample = |ask: &Ask| SampleAsk {
            channel: Channel::Move,
            ask: ask.clone(),
            times_if_weak: times_each(weak_ticks, SLOW_LATENCY),
            times_if_strong: times_each(
                weak_ticks.saturating_mul(STRONG_OVER_RANDOM).min(max_ticks),
                FAST_LATENCY,
            ),
        };
        SampleAsks {
            samples: asks.iter().map(sample).collect(),
            spare,
            largest: None,
        }
    }

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, String> {
        Ok(Box::new(self.episode(setup)?))
    }

    fn start_live(&self, setup: &EpisodeSetup) -> Result<Box<dyn LiveEpisode>, String> {
        Ok(Box::new(self.episode(setup)?))
    }

    fn play_again<'a>(&'a self, setup: &'a EpisodeSetup, stored: StoredEpisode<'a>) -> Pending<'a, Played> {
        Box::pin(std::future::ready(self.replay(setup, stored.replay)))
    }
}
