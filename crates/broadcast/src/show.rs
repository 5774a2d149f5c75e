//! Playing replays at the pace at which they are watched.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Map, Value};
use shotclock_core::{Event, Happening, Layout, Playback, Replay, Rules, Scene, Seat, Tempo, Tick, View};
use shotclock_wording::{Language, Message, message};

use crate::hud::{Card, Hud, Player, stopwatch};
use crate::layout;
use crate::watcher::Watcher;

/// A game of turns is shown at this rate when the speed is 1.
const TURNS_PER_SECOND: f64 = 8.0;

/// With more fields than this side by side, each is drawn narrow.
const MOST_WIDE_FIELDS: usize = 3;

/// The picture pauses for this long on a goal.
const SCORE_PAUSE_SECONDS: f64 = 1.0;
/// The picture stays for this long once a match has ended.
const END_PAUSE_SECONDS: f64 = 2.0;

/// Replays of one game on one seed, played in step. A clone serves as a bookmark to seek back to.
#[derive(Clone)]
pub struct Show {
    pub language: Language,
    /// The run's champions, who are marked in a video's last frames.
    pub champions: Vec<String>,
    rules: &'static Rules,
    title: String,
    matches: Vec<ShownMatch>,
    tick: Tick,
    /// The share of the next tick that has passed.
    phase: f64,
    /// The seconds for which the picture has been paused on a goal, if it is paused.
    score_pause: Option<f64>,
    happenings: Vec<(usize, Happening)>,
}

/// For each seat and each of its asks for a move, the probabilities that its player gave.
pub type Probabilities = BTreeMap<(Seat, u32), Map<String, Value>>;

#[derive(Clone)]
struct ShownMatch {
    playback: Playback,
    watcher: Watcher,
    probabilities: Arc<Probabilities>,
    seconds_since_end: f64,
}

impl ShownMatch {
    fn new(rules: &'static Rules, replay: &Replay, players: Vec<Player>) -> Result<Self, Message> {
        let mut playback = Playback::new(rules, replay)?;
        let mut watcher = Watcher::new(rules, players, playback.stepper())?;
        playback.settle(&mut |stepper, cue| watcher.on_cue(stepper, cue));
        watcher.on_tick(playback.stepper());
        Ok(Self {
            playback,
            watcher,
            probabilities: Arc::default(),
            seconds_since_end: 0.0,
        })
    }

    fn cards(&self, language: Language) -> impl Iterator<Item = Card> {
        self.watcher.cards(language).enumerate().map(|(seat, mut card)| {
            let ask = card.ask.as_ref().map(|&(number, _)| (seat, number));
            if let Some(given) = ask.and_then(|ask| self.probabilities.get(&ask)) {
                card.decision.add_probabilities(given);
            }
            card
        })
    }

    fn is_over(&self) -> bool {
        self.watcher.game().is_over()
    }
}

impl Show {
    /// Takes one replay of a head-to-head game, or several of a solo game, each with its players in seat order.
    ///
    /// # Errors
    /// Fails if a replay does not fit the rules, or if the game cannot be drawn.
    pub fn new(rules: &'static Rules, title: String, matches: Vec<(Replay, Vec<Player>)>) -> Result<Self, Message> {
        let matches = matches
            .into_iter()
            .map(|(replay, players)| ShownMatch::new(rules, &replay, players));
        let matches = matches.collect::<Result<_, _>>()?;
        Ok(Self {
            language: Language::default(),
            champions: Vec::new(),
            rules,
            title,
            matches,
            tick: 0,
            phase: 0.0,
            score_pause: None,
            happenings: Vec::new(),
        })
    }

    /// Takes the probabilities that were given in the match with this index, which its replay does not hold.
    pub fn set_probabilities(&mut self, index: usize, probabilities: Probabilities) {
        self.matches[index].probabilities = Arc::new(probabilities);
    }

    /// Moves on by one frame that lasts `seconds`, with play at `speed` times its normal speed.
    pub fn advance(&mut self, seconds: f64, speed: f64) {
        self.follow(seconds, speed, |_| Some(Vec::new()));
    }

    /// Does the same as [`advance`](Self::advance) while the first match is still being played. `events_until` gives
    /// that match's new events up to and including a tick, or `None` if they are not known yet.
    pub fn follow(&mut self, seconds: f64, speed: f64, mut events_until: impl FnMut(Tick) -> Option<Vec<Event>>) {
        self.happenings.clear();
        for shown in self.matches.iter_mut().filter(|shown| shown.is_over()) {
            shown.seconds_since_end += seconds;
        }
        if let Some(paused) = self.score_pause {
            self.score_pause = Some(paused + seconds).filter(|&paused| paused < SCORE_PAUSE_SECONDS);
            if self.score_pause.is_some() {
                return;
            }
            self.clear_effects();
        }
        self.phase += seconds * speed * self.ticks_per_second();
        // The margin keeps rounding from putting a tick off to the next frame.
        while self.phase >= 1.0 - 1e-9 && self.is_playing() {
            if events_until(self.tick + 1).is_none_or(|events| self.extend(&events).is_err()) {
                self.phase = 1.0;
                return;
            }
            let goals_before = self.goals();
            self.phase -= 1.0;
            self.step();
            if self.goals() != goals_before && self.is_playing() {
                self.score_pause = Some(seconds);
                self.phase = 0.0;
            }
        }
    }

    pub fn extend(&mut self, events: &[Event]) -> Result<(), Message> {
        self.matches[0].playback.extend(events)
    }

    /// Goes straight on to a tick, or to the end if that is sooner, without pausing.
    pub fn skip_to(&mut self, tick: Tick) {
        while self.tick < tick && self.is_playing() {
            self.step();
            self.happenings.clear();
        }
        self.phase = 0.0;
        self.score_pause = None;
        for shown in self.matches.iter_mut().filter(|shown| shown.is_over()) {
            shown.seconds_since_end = END_PAUSE_SECONDS;
        }
    }

    /// Leaves trails, sparks and flashes out of the next picture.
    pub fn clear_effects(&mut self) {
        for shown in &mut self.matches {
            shown.watcher.keep_recent(0);
        }
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// What happened during the last frame, each with the index of its match.
    pub fn happenings(&self) -> &[(usize, Happening)] {
        &self.happenings
    }

    fn step(&mut self) {
        self.tick += 1;
        let matches = self.matches.iter_mut().enumerate();
        for (index, shown) in matches.filter(|(_, shown)| !shown.is_over()) {
            shown.playback.step(|stepper, cue| shown.watcher.on_cue(stepper, cue));
            shown.watcher.on_tick(shown.playback.stepper());
            let happening = shown.watcher.happening();
            self.happenings.extend(happening.map(|happening| (index, happening)));
        }
    }

    pub fn is_playing(&self) -> bool {
        self.matches.iter().any(|shown| !shown.is_over())
    }

    /// Returns whether the last frame has gone by.
    pub fn is_over(&self) -> bool {
        self.matches
            .iter()
            .all(|shown| shown.seconds_since_end >= END_PAUSE_SECONDS)
    }

    /// Returns whether the last frame of the first match has gone by.
    pub fn is_first_over(&self) -> bool {
        self.matches[0].seconds_since_end >= END_PAUSE_SECONDS
    }

    /// Returns whether the picture is paused, on a goal or at the end.
    pub fn is_paused(&self) -> bool {
        self.score_pause.is_some() || !self.is_playing()
    }

    /// Counts the goals so far, if the game [has them](Rules::has_goals).
    pub fn goals(&self) -> u32 {
        if !self.rules.has_goals {
            return 0;
        }
        let games = self.matches.iter().map(|shown| shown.watcher.game());
        let scores = games.flat_map(|game| (0..self.rules.seats).map(|seat| game.outcome(seat).score));
        scores.sum::<f64>() as u32
    }

    pub fn hud(&self) -> Hud {
        let clock = match self.rules.tempo {
            Tempo::RealTime(rate) => stopwatch(self.tick, rate),
            Tempo::Turns(_) => {
                let turn = self.tick + u32::from(self.is_playing());
                message!("match-turn", turn = turn.to_string()).in_language(self.language)
            }
        };
        let cards = self.matches.iter().flat_map(|shown| shown.cards(self.language));
        Hud {
            title: self.title.clone(),
            clock,
            cards: cards.collect(),
            language: self.language,
        }
    }

    /// Draws one match's field, with the other matches as its ghosts.
    pub fn field(&self, index: usize, is_narrow: bool) -> Option<Scene> {
        let shown = self.matches.get(index)?;
        let mut ghosts: Vec<_> = self.matches.iter().map(|other| other.watcher.ghost()).collect();
        ghosts.remove(index);
        Some(shown.watcher.field(View {
            ghosts: &ghosts,
            shows_intent: true,
            phase: self.phase.clamp(0.0, 1.0) as f32,
            held_seconds: self.score_pause.unwrap_or(shown.seconds_since_end) as f32,
            language: self.language,
            is_narrow,
            ..View::default()
        }))
    }

    /// Draws a whole frame of video: the fields and the cards.
    pub fn scene(&self) -> Scene {
        let mut hud = self.hud();
        if !self.is_playing() {
            hud.award_honours(&self.champions, self.rules.seats == 1);
        }
        let is_narrow = self.rules.layout == Layout::SideBySide && self.matches.len() > MOST_WIDE_FIELDS;
        let fields = (0..self.matches.len()).filter_map(|index| self.field(index, is_narrow));
        layout::frame(self.rules.layout, &hud, fields.collect())
    }

    /// Returns how many ticks are shown in a second when the speed is 1.
    pub fn ticks_per_second(&self) -> f64 {
        match self.rules.tempo {
            Tempo::RealTime(rate) => rate,
            Tempo::Turns(_) => TURNS_PER_SECOND,
        }
    }
}
