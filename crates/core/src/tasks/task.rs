//! The small interface that the arena plays through. A game is one kind of task, and a drill is another.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use shotclock_wording::{Message, message};

use crate::decisions::ask::Ask;
use crate::decisions::builtin::Strategy;
use crate::decisions::clock::{Clock, ClockKind, Tempo};
use crate::decisions::cue::{Channel, Cue, Seat, Tick};
use crate::decisions::input::{Control, Picks, Reply};
use crate::decisions::situation::Situation;
use crate::tasks::breakdown::Breakdown;
use crate::tasks::cases::Case;
use crate::tasks::episode_log::{EpisodeLog, Played};
use crate::tasks::metric::Metric;
use crate::tasks::outcome::{Caution, Figure};
use crate::tasks::pacing::Pacing;
use crate::tasks::replay::Replay;
use crate::tasks::settings::Settings;

/// Work that may have to wait, and that may fail with a reason. Such a failure is never a player's fault.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, Message>> + Send + 'a>>;

/// Something that players make decisions in, with its settings fixed.
///
/// The first three methods are all that a task needs in order to be run, capped, resumed, verified and reported.
pub trait Task: Send + Sync {
    fn info(&self) -> &TaskInfo;

    /// Returns asks like the real ones, for the estimate and the warm-up.
    fn sample_asks(&self, clock: Clock) -> SampleAsks;

    /// Starts an episode. The same setup and the same replies must give the same episode.
    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, Message>;

    /// The sample asks for a sweep of these delays, where a longer delay means fewer asks.
    fn sample_asks_of_sweep(&self, clock: Clock, _delays: &[Duration]) -> SampleAsks {
        self.sample_asks(clock)
    }

    /// Does any work that all of a seed's episodes share, and returns a task that starts them without repeating it.
    fn prepare(&self, _seed: u64) -> Result<Option<Arc<dyn Task>>, Message> {
        Ok(None)
    }

    /// Starts an episode for the live clock. Only a task whose info [allows that](TaskInfo::can_be_live) is asked to.
    fn start_live(&self, _setup: &EpisodeSetup) -> Result<Box<dyn LiveEpisode>, Message> {
        Err(message!("clock-not-live", task = &self.info().name))
    }

    /// How the player `cpu` plays it.
    fn cpu(&self, _style: Option<&str>, _noise: f64) -> Result<Strategy, Message> {
        Err(message!("builtin-cannot-play", task = &self.info().name))
    }

    /// How the player `fixed` plays it.
    fn fixed(&self, _answer: Option<&str>) -> Result<Strategy, Message> {
        Err(message!("builtin-cannot-play", task = &self.info().name))
    }

    /// The task of answering single positions of this one.
    fn drill(&self, _clock: Clock) -> Result<Arc<dyn Task>, Message> {
        Err(message!("drill-no-solver", task = &self.info().name))
    }

    /// The cases that a run must keep, in the order of their seeds.
    fn cases(&self) -> Box<dyn Iterator<Item = Result<Case, Message>> + '_> {
        Box::new(std::iter::empty())
    }

    /// Whether nothing is known that this seed's answers could be graded by.
    fn lacks_answer(&self, _seed: u64) -> bool {
        false
    }

    /// Adds to an error about one seed's ask where the user can find its source.
    fn locate(&self, _seed: u64, why: Message) -> Message {
        why
    }

    /// Plays a stored episode again from its replies, so that the caller can check that it comes out the same.
    fn play_again<'a>(&'a self, stored: &'a StoredEpisode) -> Pending<'a, Played> {
        Box::pin(async move {
            let played = replay(self.start(&stored.setup)?, stored, &mut |_, _| {}).await?;
            if played.replay != stored.replay {
                return Err(message!("verify-other-answers"));
            }
            Ok(played)
        })
    }

    /// Visits each ask that a stored episode opened, in order. It starts no program.
    fn each_ask<'a>(&'a self, stored: &'a StoredEpisode, visit: AskVisitor<'a>) -> Pending<'a, ()> {
        Box::pin(async move { replay(self.start(&stored.setup)?, stored, visit).await.map(drop) })
    }
}

pub type AskVisitor<'a> = &'a mut (dyn FnMut(&Cue, Situation) + Send);

async fn replay(
    mut episode: Box<dyn Episode>,
    stored: &StoredEpisode,
    visit: AskVisitor<'_>,
) -> Result<Played, Message> {
    let landed = stored.replay.all_events().map(|event| Reply {
        input: event.input.clone(),
        latency: event.latency,
    });
    let mut replies = stored.graded_reply.clone().into_iter().chain(landed);
    while let cues @ [_, ..] = &episode.next().await?[..] {
        for cue in cues {
            visit(cue, episode.situation());
            episode.reply(cue, replies.next().ok_or(message!("verify-too-few-inputs"))?);
        }
    }
    Ok(episode.finish())
}

/// One playing of a task, on one seed.
pub trait Episode: Send + Sync {
    /// Plays on until there are asks to answer, and returns them. It returns none once the episode is over.
    fn next(&mut self) -> Pending<'_, Vec<Cue>>;

    /// What its open asks are about.
    fn situation(&self) -> Situation<'_>;

    /// Takes the reply to an open ask. Its [`EpisodeLog`] decides when the reply lands, and as what.
    fn reply(&mut self, cue: &Cue, reply: Reply);

    /// Returns the result of an episode that is over.
    fn finish(self: Box<Self>) -> Played;

    /// Returns the best answer to an open ask, if the task grades answers against one.
    fn best_answer(&self, _cue: &Cue) -> Option<Picks> {
        None
    }

    /// The replay so far and the present tick, if it can be watched while it is played.
    fn so_far(&self) -> Option<(&Replay, Tick)> {
        None
    }
}

/// An episode whose world goes on while its players think. A method that fails gives a reason that is no player's fault.
pub trait LiveEpisode: Episode {
    fn tick(&self) -> Tick;

    fn is_over(&self) -> bool;

    /// Lands what is due on this tick, and returns the asks that are new. Call it until it returns none before each
    /// [`step`](Self::step), since a reply can land at once.
    fn settle(&mut self) -> Result<Vec<Cue>, Message>;

    /// Advances one tick.
    fn step(&mut self) -> Result<(), Message>;

    /// Returns whether a reply to this ask can still land.
    fn is_open(&self, cue: &Cue) -> bool;

    /// Stops waiting for a reply that is already too slow, so that play goes on.
    fn expire(&mut self, cue: &Cue, waited: Duration);

    /// Takes what a person's controls now say.
    fn control(&mut self, _seat: Seat, _control: Control) {}

    /// How many goals there have been, if it is a game that has them.
    fn goals(&self) -> Option<u32> {
        None
    }

    /// Whether its steps are another program's work, which the clock waits for if it is slow.
    fn may_lag(&self) -> bool {
        false
    }
}

/// What a task declares about itself, so that no other code needs to know its name.
#[derive(Clone, Debug)]
pub struct TaskInfo {
    /// Commands and run files use this name.
    pub name: String,
    /// This number goes up whenever stored inputs would play out differently.
    pub version: u32,
    /// A solo task has 1 seat, and a head-to-head task has 2.
    pub seats: usize,
    /// This number goes up whenever the task would set other problems under the same rules, or grade them differently.
    pub method_version: u32,
    /// How ticks relate to time.
    pub tempo: Tempo,
    /// What a score measures.
    pub metric: Metric,
    pub settings: Settings,
    /// The task keeps these statistics for each seat.
    pub figures: Vec<Figure>,
    /// Moves can be made in a player's place in these ways.
    pub cautions: Vec<Caution>,
    /// Whether its episodes can be played under the live clock.
    pub can_be_live: bool,
    pub has_controls: bool,
    pub asks_for_plan: bool,
    /// Whether an ask's time includes the attempts at it that the provider failed.
    pub times_failed_attempts: bool,
    /// These say what [`Played::counts`] counts.
    pub breakdowns: Vec<Breakdown>,
    /// How quick a player must be when its latency counts.
    pub pacing: Option<Pacing>,
    /// A run uses this clock unless it names another.
    pub default_clock: ClockKind,
    /// Under the paused clock, every answer takes this long unless the run says otherwise.
    pub default_think_time: Duration,
    /// A run that names no players uses these, each written as on the command line.
    pub default_players: Vec<String>,
    pub default_seeds: u64,
    /// The delays of a sweep that names none.
    pub default_delays: Vec<Duration>,
    /// On how many seeds a user's template is tried before anything is paid for.
    pub seeds_to_try: u64,
}

impl TaskInfo {
    /// Describes a task with one seat, no settings and no statistics of its own.
    pub fn solo(name: &str, tempo: Tempo, metric: Metric) -> Self {
        Self {
            name: name.to_owned(),
            version: 1,
            seats: 1,
            method_version: 1,
            tempo,
            metric,
            settings: Settings::default(),
            figures: Vec::new(),
            cautions: Vec::new(),
            can_be_live: false,
            has_controls: false,
            asks_for_plan: false,
            times_failed_attempts: false,
            breakdowns: Vec::new(),
            pacing: None,
            default_clock: ClockKind::Charged,
            default_think_time: Duration::ZERO,
            default_players: vec!["random".into(), "silent".into()],
            default_seeds: 20,
            default_delays: [0, 100, 200, 300, 500, 1000].map(Duration::from_millis).into(),
            seeds_to_try: 8,
        }
    }

    /// Returns a clock of this kind, with the task's default think time and no deadline.
    pub fn clock(&self, kind: ClockKind) -> Clock {
        Clock::new(kind, self.default_think_time)
    }

    pub fn log(&self, setup: &EpisodeSetup) -> EpisodeLog {
        let seats = setup.seats.iter().map(|seat| (seat.clock, seat.usual_latency));
        EpisodeLog::new(
            Replay::empty(&self.name, self.version, &self.settings, setup.seed),
            self.tempo,
            seats,
        )
    }
}

/// All that an episode knows of its players.
#[derive(Clone, Debug)]
pub struct EpisodeSetup {
    /// All chance in the episode comes from this.
    pub seed: u64,
    /// The seats, in order.
    pub seats: Vec<SeatSetup>,
}

/// All that an episode knows of one player.
#[derive(Clone, Copy, Debug)]
pub struct SeatSetup {
    /// This decides when the seat's answers land.
    pub clock: Clock,
    /// The latency to expect of the seat until it has answered.
    pub usual_latency: Duration,
    /// Whether a coach revises the seat's plan during play.
    pub is_coached: bool,
    /// Whether a person controls the seat directly.
    pub is_person: bool,
    /// Whether the seat's player is shown pictures, which a task need not make otherwise.
    pub sees_pictures: bool,
}

impl SeatSetup {
    /// Describes a seat that has nothing but a clock.
    pub fn plain(clock: Clock) -> Self {
        Self {
            clock,
            usual_latency: Duration::ZERO,
            is_coached: false,
            is_person: false,
            sees_pictures: false,
        }
    }
}

/// What a run file holds of an episode.
pub struct StoredEpisode {
    pub setup: EpisodeSetup,
    pub replay: Replay,
    pub ticks: Tick,
    /// Its one [graded](crate::Graded) reply, which its replay does not show if it was late.
    pub graded_reply: Option<Reply>,
}

/// Asks like those that one seat gets in an episode.
#[derive(Clone, Debug, Default)]
pub struct SampleAsks {
    /// There is one ask of each shape, and then one more move, which is timed once its schema has been compiled.
    pub samples: Vec<SampleAsk>,
    /// One more move, for getting a player ready again.
    pub spare: Option<Ask>,
    /// The largest ask, if that is known. It is never sent, but every model must have room for it.
    pub largest: Option<Ask>,
}

/// One ask, and how many like it to expect in an episode.
#[derive(Clone, Debug)]
pub struct SampleAsk {
    pub channel: Channel,
    pub ask: Ask,
    /// A player that plays badly gets this many.
    pub times_if_weak: f64,
    /// A player that plays well gets this many.
    pub times_if_strong: f64,
}

impl SampleAsks {
    /// Describes episodes that make about `times` moves like this one.
    pub fn repeating(ask: Ask, times: f64) -> Self {
        let sample = SampleAsk {
            channel: Channel::Move,
            ask,
            times_if_weak: times / 2.0,
            times_if_strong: times / 2.0,
        };
        Self {
            samples: vec![sample; 2],
            ..Self::default()
        }
    }
}
