use shotclock_core::{Capability, Event, Happening, Playback, Replay, ReplayError, Rules, Scene, Tempo, Tick, View};

use crate::feed::Feed;
use crate::{Hud, Player, frame};

/// How fast a game of turns is shown at speed 1.
const TURNS_PER_SECOND: f64 = 8.0;

/// The seconds for which the picture stands still.
const GOAL_HOLD: f64 = 1.0;
const END_HOLD: f64 = 2.0;

/// Replays of one game on one seed, played in step. A clone is a bookmark to seek back to.
#[derive(Clone)]
pub struct Show {
    rules: &'static Rules,
    title: String,
    lanes: Vec<Lane>,
    /// The ticks that have been played, and the share of the next that has passed.
    tick: u32,
    phase: f64,
    /// How long it has stood on a goal.
    goal_hold: Option<f64>,
    /// Those of the last frame, each with its lane.
    happenings: Vec<(usize, Happening)>,
}

#[derive(Clone)]
struct Lane {
    playback: Playback,
    feed: Feed,
    /// How long ago its match ended.
    ended: f64,
}

impl Show {
    /// Takes one replay of a head-to-head game, or several of a solo one, each with its players in seat order.
    pub fn new(rules: &'static Rules, title: String, matches: Vec<(Replay, Vec<Player>)>) -> Result<Self, ReplayError> {
        let lane = |(replay, players)| {
            let mut playback = Playback::new(rules, &replay)?;
            playback.stepper().game().drawing().ok_or(rules.lacks(Capability::Drawing))?;
            let mut feed = Feed::new(rules, players, playback.stepper());
            playback.settle(&mut |stepper, cue| feed.cue(stepper, cue));
            feed.tick(playback.stepper());
            Ok(Lane { playback, feed, ended: 0.0 })
        };
        let lanes = matches.into_iter().map(lane).collect::<Result<_, ReplayError>>()?;
        Ok(Self { rules, title, lanes, tick: 0, phase: 0.0, goal_hold: None, happenings: Vec::new() })
    }

    /// Moves on by one frame that lasts `seconds`, with play at `speed` times its own.
    pub fn advance(&mut self, seconds: f64, speed: f64) {
        self.follow(seconds, speed, |_| Some(Vec::new()));
    }

    /// The same, where the first match is still in play. `supply` gives its new events up to and including a tick,
    /// or `None` to wait.
    pub fn follow(&mut self, seconds: f64, speed: f64, mut supply: impl FnMut(Tick) -> Option<Vec<Event>>) {
        self.happenings.clear();
        self.lanes.iter_mut().filter(|lane| lane.feed.game().is_over()).for_each(|lane| lane.ended += seconds);
        if let Some(held) = self.goal_hold.take() {
            self.goal_hold = Some(held + seconds).filter(|&held| held < GOAL_HOLD);
            if self.goal_hold.is_some() {
                return;
            }
            self.calm();
        }
        self.phase += seconds * speed * self.ticks_per_second();
        // The margin keeps rounding from putting a tick off to the next frame.
        while self.phase >= 1.0 - 1e-9 && self.is_playing() {
            if supply(self.tick + 1).is_none_or(|events| self.extend(&events).is_err()) {
                self.phase = 1.0;
                return;
            }
            let goals = self.goals();
            self.phase -= 1.0;
            self.step();
            if self.goals() != goals && self.is_playing() {
                (self.goal_hold, self.phase) = (Some(seconds), 0.0);
            }
        }
    }

    /// Takes more events of the first match.
    pub fn extend(&mut self, events: &[Event]) -> Result<(), ReplayError> {
        self.lanes[0].playback.extend(events)
    }

    /// Goes straight on to a tick, or to the end if that is sooner, and stops at no goal.
    pub fn skip_to(&mut self, tick: Tick) {
        while self.tick < tick && self.is_playing() {
            self.step();
            self.happenings.clear();
        }
        (self.phase, self.goal_hold) = (0.0, None);
        self.lanes.iter_mut().filter(|lane| lane.feed.game().is_over()).for_each(|lane| lane.ended = END_HOLD);
    }

    /// Ends any hold on a goal, for a match whose clock does not wait.
    pub fn release(&mut self) {
        self.goal_hold = None;
    }

    /// Drops trails, sparks and flashes from the next picture.
    pub fn calm(&mut self) {
        self.lanes.iter_mut().for_each(|lane| lane.feed.keep(0));
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn happenings(&self) -> &[(usize, Happening)] {
        &self.happenings
    }

    fn step(&mut self) {
        self.tick += 1;
        for (index, Lane { playback, feed, .. }) in self.lanes.iter_mut().enumerate() {
            if !feed.game().is_over() {
                playback.step(|stepper, cue| feed.cue(stepper, cue));
                feed.tick(playback.stepper());
                self.happenings.extend(feed.happening().map(|happening| (index, happening)));
            }
        }
    }

    /// Whether the last frame has gone by.
    pub fn is_over(&self) -> bool {
        self.lanes.iter().all(|lane| lane.ended >= END_HOLD)
    }

    /// The same for the first match alone.
    pub fn is_first_over(&self) -> bool {
        self.lanes[0].ended >= END_HOLD
    }

    /// How many goals have been scored. A solo game has none.
    pub fn goals(&self) -> u32 {
        let score = |lane: &Lane| lane.feed.game().outcome(0).score + lane.feed.game().outcome(1).score;
        self.lanes.iter().filter(|_| self.rules.seats == 2).map(score).sum::<f64>() as u32
    }

    /// Whether the picture stands still, on a goal or at the end.
    pub fn is_holding(&self) -> bool {
        self.goal_hold.is_some() || !self.is_playing()
    }

    pub fn hud(&self) -> Hud {
        let clock = match self.rules.tempo {
            Tempo::RealTime(rate) => {
                let tenths = u64::from(self.tick) * 10 / u64::from(rate);
                format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
            }
            Tempo::Turns(_) => format!("turn {}", self.tick + u32::from(self.is_playing())),
        };
        Hud { title: self.title.clone(), clock, cards: self.lanes.iter().flat_map(|lane| lane.feed.cards()).collect() }
    }

    pub fn fields(&self) -> Vec<Scene> {
        (0..self.lanes.len()).filter_map(|lane| self.field(lane)).collect()
    }

    /// One match's field, with the others as its ghosts.
    pub fn field(&self, index: usize) -> Option<Scene> {
        let lane = self.lanes.get(index)?;
        let mut ghosts: Vec<_> = self.lanes.iter().map(|other| other.feed.ghost()).collect();
        ghosts.remove(index);
        let (phase, held) = (self.phase.clamp(0.0, 1.0) as f32, self.goal_hold.unwrap_or(lane.ended) as f32);
        Some(lane.feed.field(View {
            ghosts: &ghosts,
            shows_intent: true,
            phase,
            held_seconds: held,
            ..View::default()
        }))
    }

    pub fn scene(&self) -> Scene {
        frame(&self.hud(), self.fields())
    }

    pub fn is_playing(&self) -> bool {
        self.lanes.iter().any(|lane| !lane.feed.game().is_over())
    }

    pub fn ticks_per_second(&self) -> f64 {
        match self.rules.tempo {
            Tempo::RealTime(rate) => rate.into(),
            Tempo::Turns(_) => TURNS_PER_SECOND,
        }
    }
}
