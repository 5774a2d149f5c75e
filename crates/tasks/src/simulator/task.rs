//! A simulator as a task.

use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{
    Ask, AskVisitor, Channel, Clock, Cue, Episode, EpisodeSetup, Error, LiveEpisode, Metric, Pending, Played, Replay,
    Result, SampleAsk, SampleAsks, Setting, Settings, Simulation, SimulatorDescription, SimulatorSource, Situation,
    StoredEpisode, Strategy, Task, TaskInfo, Tempo, Tick,
};
use shotclock_process::redact::Redactor;
use shotclock_wording::{Message, message};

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
            Some(facts) => Err(message!("simulator-untrusted", facts)),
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
            // A tick can have any length, so these are counted in ticks. Rounding up would cost a whole tick more.
            default_delays: [0.0, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0]
                .map(|ticks| Duration::from_nanos((ticks * description.tick_ms * 1e6) as u64))
                .into(),
            // A simulator can be slow, and an episode long.
            seeds_to_try: 1,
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

    pub fn episode(&self, setup: &EpisodeSetup) -> Result<SimulatorEpisode, Message> {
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
    pub fn playback(&self, setup: &EpisodeSetup, stored: Arc<Replay>) -> Result<EpisodePlayback, Message> {
        Ok(EpisodePlayback::new(self.episode(setup)?, setup, stored))
    }

    /// Plays a stored episode to its end, and fails unless it comes out as it is stored.
    pub fn replay(&self, setup: &EpisodeSetup, stored: &Replay) -> Result<Played, Message> {
        let played = self.playback(setup, Arc::new(stored.clone()))?.finish()?;
        let mut pairs = played.replay.observations.iter().zip(&stored.observations);
        let hint = if self.simulation.is_repeatable {
            message!("simulator-may-have-changed")
        } else {
            message!("simulator-is-not-repeatable")
        };
        match pairs.find(|(now, before)| now != before) {
            Some((_, before)) => Err(message!("simulator-differs", tick = before.tick.to_string(), hint)),
            None if played.replay != *stored => Err(message!("simulator-other-landings")),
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

    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, Message> {
        Ok(Box::new(self.episode(setup)?))
    }

    fn start_live(&self, setup: &EpisodeSetup) -> Result<Box<dyn LiveEpisode>, Message> {
        Ok(Box::new(self.episode(setup)?))
    }

    fn sample_asks_of_sweep(&self, clock: Clock, delays: &[Duration]) -> SampleAsks {
        let mut asks = self.sample_asks(clock);
        let at_delay = |&think_time| self.sample_asks(Clock { think_time, ..clock }).samples;
        let by_delay: Vec<Vec<SampleAsk>> = delays.iter().map(at_delay).collect();
        for (place, sample) in asks.samples.iter_mut().enumerate() {
            let mean = |times: fn(&SampleAsk) -> f64| {
                by_delay.iter().map(|samples| times(&samples[place])).sum::<f64>() / delays.len() as f64
            };
            sample.times_if_weak = mean(|sample| sample.times_if_weak);
            sample.times_if_strong = mean(|sample| sample.times_if_strong);
        }
        asks
    }

    fn fixed(&self, answer: Option<&str>) -> Result<Strategy, Message> {
        let SimulatorDescription { questions, idle, .. } = &self.simulation.description;
        let idle = |place: usize| {
            idle.get(&questions[place].id)
                .and_then(|id| id.as_str())
                .unwrap_or_default()
        };
        Strategy::by_question(questions, idle, "option", answer)
    }

    fn play_again<'a>(&'a self, stored: &'a StoredEpisode) -> Pending<'a, Played> {
        Box::pin(std::future::ready(self.replay(&stored.setup, &stored.replay)))
    }

    fn each_ask<'a>(&'a self, stored: &'a StoredEpisode, visit: AskVisitor<'a>) -> Pending<'a, ()> {
        let observations = &stored.replay.observations;
        for ((number, observation), ask) in (1..).zip(observations).zip(self.simulation.asks(observations)) {
            let cue = Cue {
                seat: 0,
                channel: Channel::Move,
                number,
                tick: observation.tick,
                delay: 0,
            };
            visit(&cue, Situation::Ask(&ask));
        }
        Box::pin(std::future::ready(Ok(())))
    }
}
