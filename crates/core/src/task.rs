//! The small interface that the arena plays through. A game is one kind of task, and a drill is another.

use std::borrow::Cow;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use crate::ask::Ask;
use crate::breakdown::Breakdown;
use crate::cases::Case;
use crate::clock::{Clock, ClockKind, Tempo};
use crate::cue::{Channel, Cue, Tick};
use crate::episode_log::{EpisodeLog, Played};
use crate::game::Game;
use crate::game_match::Match;
use crate::input::{Input, Picks, Reply};
use crate::metric::Metric;
use crate::outcome::{Caution, Figure};
use crate::pacing::Pacing;
use crate::replay::Replay;
use crate::rules::Rules;
use crate::settings::Settings;

/// Work that may have to wait, and that may fail with a reason. Such a failure is never a player's fault.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T, String>> + Send + 'a>>;

/// Something that players make decisions in, with its settings fixed.
///
/// The first three methods are all that a task needs in order to be run, capped, resumed, verified and reported.
pub trait Task: Send + Sync {
    /// Says what the task is.
    fn info(&self) -> &TaskInfo;

    /// Returns asks like the real ones, for the estimate and the warm-up.
    fn sample_asks(&self, clock: Clock) -> SampleAsks;

    /// Starts an episode. The same setup and the same replies must give the same episode.
    fn start(&self, setup: &EpisodeSetup) -> Result<Box<dyn Episode>, String>;

    /// Does any work that all of a seed's episodes share, and returns a task that starts them without repeating it.
    fn prepare(&self, _seed: u64) -> Result<Option<Arc<dyn Task>>, String> {
        Ok(None)
    }

    /// Returns the rules of the game behind the task, which `cpu`, `fixed`, coaches and bots need.
    fn rules(&self) -> Option<&'static Rules> {
        None
    }

    /// Starts an episode for the live clock. Only a task whose info [allows that](TaskInfo::can_be_live) is asked to.
    fn start_live(&self, _setup: &EpisodeSetup) -> Result<Box<dyn LiveEpisode>, String> {
        Err(format!("{} cannot be played live", self.info().name))
    }

    /// Starts an episode as a whole match of a game, which bots need.
    fn start_match(&self, _setup: &EpisodeSetup) -> Option<Result<Match, String>> {
        None
    }

    /// Returns the labelled case that a seed stands for, if the task has cases for a run to store.
    fn case(&self, _seed: u64) -> Option<Result<Case, String>> {
        None
    }

    /// Plays a stored episode again from its replies, so that the caller can check that it comes out the same.
    fn play_again<'a>(&'a self, setup: &'a EpisodeSetup, stored: StoredEpisode<'a>) -> Pending<'a, Played> {
        Box::pin(async move {
            let mut episode = self.start(setup)?;
            let mut events = stored.replay.all_events();
            while let cues @ [_, ..] = &episode.next().await?[..] {
                for cue in cues {
                    let event = events.next().ok_or("its replay has too few inputs")?;
                    episode.reply(
                        cue,
                        Reply {
                            input: event.input.clone(),
                            latency: event.latency,
                        },
                    );
                }
            }
            Ok(episode.finish())
        })
    }
}

/// One playing of a task, on one seed.
pub trait Episode: Send + Sync {
    /// Plays on until there are asks to answer, and returns them. It returns none once the episode is over.
    fn next(&mut self) -> Pending<'_, Vec<Cue>>;

    /// Puts an open ask into words.
    fn ask(&self, cue: &Cue) -> Cow<'_, Ask>;

    /// Takes the reply to an open ask. Its [`EpisodeLog`] decides when the reply lands, and as what.
    fn reply(&mut self, cue: &Cue, reply: Reply);

    /// Returns the result of an episode that is over.
    fn finish(self: Box<Self>) -> Played;

    /// Returns the best answer to an open ask, if the task grades answers against one.
    fn best_answer(&self, _cue: &Cue) -> Option<Picks> {
        None
    }

    /// Returns the game as it stands, if there is one.
    fn game(&self) -> Option<&dyn Game> {
        None
    }

    /// Returns the match, if the episode is a whole match of a game.
    fn as_match(&self) -> Option<&Match> {
        None
    }
}

/// An episode whose world goes on while its players think. A method that fails gives a reason that is no player's fault.
pub trait LiveEpisode: Episode {
    /// Returns how many ticks have passed.
    fn tick(&self) -> Tick;

    /// Returns whether it has ended.
    fn is_over(&self) -> bool;

    /// Lands what is due on this tick, and returns the asks that are new. Call it until it returns none before each
    /// [`step`](Self::step), since a reply can land at once.
    fn settle(&mut self) -> Result<Vec<Cue>, String>;

    /// Advances one tick.
    fn step(&mut self) -> Result<(), String>;

    /// Returns whether a reply to this ask can still land.
    fn is_open(&self, cue: &Cue) -> bool;

    /// Stops waiting for a reply that is already too slow, so that play goes on.
    fn expire(&mut self, cue: &Cue, waited: Duration);

    /// Returns what a player needs in order to answer an ask that has just opened.
    fn snapshot(&self, cue: &Cue) -> Snapshot;

    /// Returns the match, if the episode is one, so that a person can control it.
    fn as_match_mut(&mut self) -> Option<&mut Match> {
        None
    }
}

/// An episode as it stood when an ask opened.
pub enum Snapshot {
    /// This is a copy of the game, which is put into words only if the player reads.
    Game(Box<dyn Game>),
    /// This is the ask.
    Ask(Box<Ask>),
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
    /// This says how ticks relate to time.
    pub tempo: Tempo,
    /// This says what a score measures.
    pub metric: Metric,
    /// These are the settings in force.
    pub settings: Settings,
    /// The task keeps these statistics for each seat.
    pub figures: Vec<Figure>,
    /// Moves can be made in a player's place in these ways.
    pub cautions: Vec<Caution>,
    /// This is true if its episodes can be played under the live clock.
    pub can_be_live: bool,
    /// This is true if an ask's time includes the attempts at it that the provider failed.
    pub times_failed_attempts: bool,
    /// These say what [`Played::counts`] counts.
    pub breakdowns: Vec<Breakdown>,
    /// This says how quick a player must be when its latency counts.
    pub pacing: Option<Pacing>,
    /// A run uses this clock unless it names another.
    pub default_clock: ClockKind,
    /// Under the paused clock, every answer takes this long unless the run says otherwise.
    pub default_think_time: Duration,
    /// A run that names no players uses these, each written as on the command line.
    pub default_players: Vec<String>,
}

impl TaskInfo {
    /// Describes a task with one seat, no settings and no statistics of its own.
    pub fn solo(name: &str, tempo: Tempo, metric: Metric) -> Self {
        Self {
            name: name.to_owned(),
            version: 1,
            seats: 1,
            tempo,
            metric,
            settings: Settings::default(),
            figures: Vec::new(),
            cautions: Vec::new(),
            can_be_live: false,
            times_failed_attempts: false,
            breakdowns: Vec::new(),
            pacing: None,
            default_clock: ClockKind::Charged,
            default_think_time: Duration::ZERO,
            default_players: vec!["random".into(), "silent".into()],
        }
    }

    /// Returns a clock of this kind, with the task's default think time and no deadline.
    pub fn clock(&self, kind: ClockKind) -> Clock {
        Clock {
            kind,
            think_time: self.default_think_time,
            deadline: None,
            pace: 1.0,
        }
    }

    /// Starts the log of an episode of this task.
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
    /// These are the seats, in order.
    pub seats: Vec<SeatSetup>,
}

/// All that an episode knows of one player.
#[derive(Clone, Copy, Debug)]
pub struct SeatSetup {
    /// This decides when the seat's answers land.
    pub clock: Clock,
    /// This is the latency to expect of the seat until it has answered.
    pub usual_latency: Duration,
    /// This is true if a coach revises the seat's plan during play.
    pub is_coached: bool,
    /// This is true if a person controls the seat directly.
    pub is_person: bool,
    /// This is true if the seat's player is shown pictures, which a task need not make otherwise.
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
#[derive(Clone, Copy)]
pub struct StoredEpisode<'a> {
    /// This is its replay.
    pub replay: &'a Replay,
    /// This is the longest that the first seat took over a move, which its replay may have ended too soon to show.
    pub slowest_latency: Duration,
    /// This is its [graded](crate::Graded) answer, which its replay does not show if it was late.
    pub graded_input: Option<&'a Input>,
}

/// Asks like those that one seat gets in an episode.
#[derive(Clone, Debug, Default)]
pub struct SampleAsks {
    /// There is one ask of each shape, and then one more move, which is timed once its schema has been compiled.
    pub samples: Vec<SampleAsk>,
    /// This is one more move, for getting a player ready again.
    pub spare: Option<Ask>,
    /// This is the largest ask, if that is known. It is never sent, but every model must have room for it.
    pub largest: Option<Ask>,
}

/// One ask, and how many like it to expect in an episode.
#[derive(Clone, Debug)]
pub struct SampleAsk {
    /// The ask is on this channel.
    pub channel: Channel,
    /// This is the ask.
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
