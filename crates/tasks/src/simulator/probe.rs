//! Tries a simulator with random answers, before anything is paid for.

use std::time::{Duration, Instant};

use shotclock_core::{
    Ask, Builtin, ClockKind, Episode, EpisodeSetup, LiveEpisode, Observation, Reply, SeatSetup, Strategy, Task, Tick,
};
use shotclock_wording::Message;

use super::task::SimulatorTask;

/// The asks that are kept: one to compile a schema, one to time, and a spare.
const SAMPLES: usize = 3;
/// The answers take these many ticks in turn, so that steps of several lengths are tried.
const DELAYS: [f64; 4] = [2.0, 0.0, 3.0, 1.0];

/// How much of an episode is tried. It stops at whichever limit comes first.
#[derive(Clone, Copy)]
pub struct ProbeLength {
    asks: usize,
    time: Duration,
}

impl ProbeLength {
    /// Enough for the sample asks.
    pub const SAMPLES: Self = Self::new(SAMPLES, Duration::MAX);
    /// What a new run can spare.
    pub const SHORT: Self = Self::new(200, Duration::from_millis(300));
    pub const LONG: Self = Self::new(10_000, Duration::from_secs(3));

    const fn new(asks: usize, time: Duration) -> Self {
        Self { asks, time }
    }
}

/// What some random play showed.
pub struct Probe {
    seed: u64,
    asks: Vec<Ask>,
    /// It has one for each ask, and one more.
    observations: Vec<Observation>,
    is_over: bool,
    /// The simulator took this long for each tick.
    pub time_per_tick: Duration,
}

impl Probe {
    pub fn ticks(&self) -> Tick {
        self.observations.last().map_or(0, |last| last.tick)
    }

    fn same_length(&self) -> ProbeLength {
        let asks = self.observations.len() - 1;
        // An episode that ended was played on past its last ask.
        ProbeLength::new(asks + usize::from(self.is_over), Duration::MAX)
    }
}

impl SimulatorTask {
    /// Plays part of an episode, and keeps a few of its asks as the task's samples.
    pub fn probe(&mut self, seed: u64, length: ProbeLength, with_pictures: bool) -> Result<Probe, Message> {
        let probe = self.play_at_random(seed, ClockKind::Charged, length, false)?;
        self.samples = match with_pictures {
            true => {
                self.play_at_random(seed, ClockKind::Charged, ProbeLength::SAMPLES, true)?
                    .asks
            }
            false => probe.asks.clone(),
        };
        self.ticks_of_random_play = probe.is_over.then(|| probe.ticks());
        Ok(probe)
    }

    /// Plays the same again in the same process, and then in a new one. Returns the first tick that differs, if any.
    pub fn first_unrepeatable_tick(&self, first: &Probe) -> Result<Option<Tick>, Message> {
        for is_new_process in [false, true] {
            if is_new_process {
                self.end_idle_copies();
            }
            let again = self.play_at_random(first.seed, ClockKind::Charged, first.same_length(), false)?;
            let mut pairs = first.observations.iter().zip(&again.observations);
            if let Some((before, _)) = pairs.find(|(before, now)| before != now) {
                return Ok(Some(before.tick));
            }
        }
        Ok(None)
    }

    /// Returns whether the same play gives the same states and rewards when every step is of one tick.
    pub fn is_the_same_tick_by_tick(&self, first: &Probe) -> Result<bool, Message> {
        let again = self.play_at_random(first.seed, ClockKind::Live, first.same_length(), false)?;
        let is_same = |(a, b): (&Observation, &Observation)| {
            a.state == b.state && (a.reward - b.reward).abs() <= 1e-6 * a.reward.abs().max(1.0)
        };
        Ok(first.observations.iter().zip(&again.observations).all(is_same))
    }

    fn play_at_random(
        &self,
        seed: u64,
        kind: ClockKind,
        length: ProbeLength,
        sees_pictures: bool,
    ) -> Result<Probe, Message> {
        let clock = self.info().clock(kind);
        let seat = SeatSetup {
            sees_pictures,
            ..SeatSetup::plain(clock)
        };
        let mut episode = self.episode(&EpisodeSetup {
            seed,
            seats: vec![seat],
        })?;
        let mut player = Builtin::from(Strategy::Random).seat("probe", seed);
        let mut asks = Vec::new();
        let started = Instant::now();
        for delay in DELAYS.into_iter().cycle().take(length.asks) {
            let has_had_enough = asks.len() == SAMPLES && started.elapsed() > length.time;
            let Some(cue) = (if has_had_enough { None } else { episode.run_to_cue()? }) else {
                break;
            };
            let ask = episode.situation().ask(&cue);
            let reply = Reply {
                latency: Duration::from_nanos((delay * self.simulation.description.tick_ms * 1e6) as u64),
                ..player.reply_to(&ask)
            };
            asks.extend((asks.len() < SAMPLES).then(|| ask.into_owned()));
            episode.reply(&cue, reply);
        }
        Ok(Probe {
            seed,
            asks,
            is_over: episode.is_over(),
            time_per_tick: started.elapsed() / episode.tick().max(1),
            observations: Box::new(episode).finish().replay.observations,
        })
    }
}
