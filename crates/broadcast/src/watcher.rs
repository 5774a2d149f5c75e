//! What a spectator remembers of one match.

use std::any::Any;
use std::sync::OnceLock;

use dyn_clone::clone_box;
use serde_json::Value;
use shotclock_core::{
    Badge, Capability, Caption, Channel, Cue, Drawing, Event, Game, Ghost, Happening, Input, Match, Rules, Scene, Seat,
    Tempo, View,
};
use shotclock_wording::{Language, Message, message};

use crate::hud::{Card, Ending, LastMove, Player};

/// Watches one match, and remembers what the game does not: the last second of play, and what each seat was asked.
#[derive(Clone)]
pub struct Watcher {
    rules: &'static Rules,
    players: Vec<Player>,
    /// Oldest first. The last is the present.
    states: Vec<Box<dyn Game>>,
    seats: Vec<SeatHistory>,
    events_seen: usize,
}

#[derive(Clone, Default)]
struct SeatHistory {
    open: Option<SavedAsk>,
    last_move: Option<LandedMove>,
    failures: u32,
}

/// An ask, with the game as it stood when the ask opened.
#[derive(Clone)]
struct SavedAsk {
    game: Box<dyn Game>,
    cue: Cue,
}

#[derive(Clone)]
struct LandedMove {
    ask: SavedAsk,
    event: Event,
    /// Words are slow to build, so they are made only once the move is shown.
    words: OnceLock<MoveInWords>,
}

#[derive(Clone)]
struct MoveInWords {
    decision: LastMove,
    state: Value,
}

impl Watcher {
    /// Starts watching a match, whose `players` are in seat order.
    pub fn new(rules: &'static Rules, players: Vec<Player>, stepper: &Match) -> Result<Self, Message> {
        stepper
            .game()
            .drawing()
            .ok_or_else(|| rules.lacks(Capability::Drawing))?;
        let states = vec![clone_box(stepper.game())];
        Ok(Self {
            rules,
            players,
            states,
            seats: vec![SeatHistory::default(); rules.seats],
            events_seen: 0,
        })
    }

    /// Call this as each ask opens.
    pub fn on_cue(&mut self, stepper: &Match, cue: &Cue) {
        self.note_landings(stepper);
        if cue.channel == Channel::Move {
            self.seats[cue.seat].open = Some(SavedAsk {
                game: clone_box(stepper.game()),
                cue: *cue,
            });
        }
    }

    /// Call this on every tick, once the match has settled.
    pub fn on_tick(&mut self, stepper: &Match) {
        self.note_landings(stepper);
        self.states.pop_if(|last| last.tick() == stepper.game().tick());
        self.states.push(clone_box(stepper.game()));
        self.keep_recent(match self.rules.tempo {
            Tempo::RealTime(rate) => rate as usize,
            Tempo::Turns(_) => 1,
        });
    }

    /// Forgets all but this many earlier ticks, and with them their visual effects.
    pub fn keep_recent(&mut self, ticks: usize) {
        self.states.drain(..self.states.len().saturating_sub(ticks + 1));
    }

    pub fn game(&self) -> &dyn Game {
        &*self.states[self.states.len() - 1]
    }

    /// Returns anything worth a sound that happened on the last tick.
    pub fn happening(&self) -> Option<Happening> {
        self.drawing().happening(&**self.states.iter().nth_back(1)?)
    }

    pub fn ghost(&self) -> Ghost<'_> {
        Ghost {
            game: self.game(),
            colour: self.players[0].badge.colour,
        }
    }

    /// Draws the field, after filling the players and the recent states into `view`.
    pub fn field(&self, view: View) -> Scene {
        let players: Vec<Badge> = self.players.iter().map(|player| player.badge.clone()).collect();
        let earlier = &self.states[..self.states.len() - 1];
        let recent: Vec<&dyn Any> = earlier.iter().map(|game| &**game as &dyn Any).collect();
        self.drawing().draw(&View {
            players: &players,
            recent: &recent,
            ..view
        })
    }

    pub fn cards(&self, language: Language) -> impl Iterator<Item = Card> {
        self.players
            .iter()
            .zip(0..self.seats.len())
            .map(move |(player, seat)| self.card(player, seat, language))
    }

    fn card(&self, player: &Player, seat: Seat, language: Language) -> Card {
        let game = self.game();
        let outcome = game.outcome(seat);
        let history = &self.seats[seat];
        let last_move = history.last_move.as_ref();
        let latency = last_move
            .map(|landed| landed.event.latency)
            .filter(|latency| !latency.is_zero());
        let mut captions = self.drawing().captions(seat);
        captions.push(Caption::figure(message!("fact-failed-answers"), history.failures));
        let worded = |fact: &Caption| (fact.label.in_language(language), fact.value.in_language(language));
        let decision = last_move.map_or(LastMove::NoneYet, |landed| landed.words().decision.clone());
        Card {
            player: player.clone(),
            score: outcome.score,
            score_decimals: 0,
            honour: None,
            score_label: self.rules.score_label.to_owned(),
            progress: self.drawing().progress(seat),
            ending: game.is_over().then(|| Ending {
                name: outcome.ending,
                tick: game.tick(),
            }),
            latency_ms: latency.map(|latency| latency.as_secs_f64() * 1000.0),
            thinking: !game.is_over() && game.open_asks().get(seat, Channel::Move).is_some(),
            decision: decision.in_language(language),
            ask: last_move.map(|landed| (landed.ask.cue.number, landed.words().state.clone())),
            captions: captions.iter().map(worded).collect(),
        }
    }

    fn drawing(&self) -> &dyn Drawing {
        self.game()
            .drawing()
            .expect("`Watcher::new` has checked that the game can be drawn")
    }

    fn note_landings(&mut self, stepper: &Match) {
        let new_events = &stepper.events()[self.events_seen..];
        self.events_seen = stepper.events().len();
        for event in new_events.iter().filter(|event| event.channel == Channel::Move) {
            let history = &mut self.seats[event.seat];
            history.failures += u32::from(matches!(event.input, Input::Failed(_)));
            let ask = history.open.take();
            history.last_move = ask.map(|ask| LandedMove {
                ask,
                event: event.clone(),
                words: OnceLock::new(),
            });
        }
    }
}

impl LandedMove {
    fn words(&self) -> &MoveInWords {
        self.words.get_or_init(|| MoveInWords {
            decision: LastMove::new(&self.ask.game.ask(&self.ask.cue).flatten(), &self.event.input),
            state: self.ask.state(),
        })
    }
}

impl SavedAsk {
    /// Returns the ask's state. A replay does not say what delay the ask predicted, so any fact that depends on the
    /// delay is left out.
    fn state(&self) -> Value {
        let state_with = |delay| self.game.ask(&Cue { delay, ..self.cue }).state;
        let mut state = state_with(0);
        let with_long_delay = state_with(1000);
        if let Some(facts) = state.as_object_mut() {
            facts.retain(|key, value| with_long_delay[key] == *value);
        }
        state
    }
}
