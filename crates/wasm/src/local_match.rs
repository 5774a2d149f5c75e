//! A match that is played in the page, by built-in players or a person.

use shotclock_core::ServePace;
use std::time::Duration;

use shotclock_core::{Builtin, Control, Event, Match, Replay, Rules, SeatedBuiltin, Strategy};
use shotclock_wording::{Message, message};

use crate::protocol::{MatchSetup, PlayerKind, SeatSetup};

pub struct LocalMatch {
    stepper: Match,
    /// A person's seat has `None`.
    builtins: Vec<Option<SeatedBuiltin>>,
    serve_pace: ServePace,
}

/// Starts a match with nobody seated.
pub fn start(setup: &MatchSetup) -> Result<Match, Message> {
    let rules = shotclock_games::find(&setup.game)?;
    let settings = rules.configure(&setup.set)?;
    let delay = |seat: &SeatSetup| Duration::from_millis(seat.delay_ms);
    let delays: Vec<_> = setup.seats.iter().map(delay).collect();
    let clock = rules.clock(setup.clock.unwrap_or(rules.default_clock));
    Ok(Match::new(rules, &settings, setup.seed, clock, &delays))
}

/// Fails unless there is one player for each seat.
pub fn require_full_seats(rules: &Rules, players: usize) -> Result<(), Message> {
    if players == rules.seats {
        return Ok(());
    }
    let [seats, players] = [rules.seats, players].map(|count| count as u64);
    Err(message!("viewer-wrong-seats", game = rules.name, seats, players))
}

impl LocalMatch {
    pub fn new(setup: &MatchSetup) -> Result<Self, Message> {
        let rules = shotclock_games::find(&setup.game)?;
        let mut stepper = start(setup)?;
        require_full_seats(rules, setup.seats.len())?;
        let mut builtins = Vec::new();
        for (seat, player) in setup.seats.iter().enumerate() {
            let builtin = builtin(player, rules)?;
            if builtin.is_none() {
                stepper.seat_person(seat)?;
            }
            builtins.push(builtin.map(|builtin| builtin.seat(&player.name, setup.seed)));
        }
        let mut local = Self {
            stepper,
            builtins,
            serve_pace: ServePace::default(),
        };
        local.answer_asks();
        Ok(local)
    }

    /// Plays the rest of the match with no further control from a person.
    pub fn play_to_end(mut self) -> Replay {
        while !self.stepper.game().is_over() {
            self.step(None);
        }
        self.stepper.finish().replay
    }

    /// Plays one tick, and returns its events.
    pub fn step(&mut self, control: Option<Control>) -> &[Event] {
        let earlier_events = self.stepper.events().len();
        if !self.stepper.game().is_over() {
            if let Some(control) = control {
                // Only a person's seat takes any notice.
                for seat in 0..self.builtins.len() {
                    self.stepper.control(seat, control);
                }
            }
            self.stepper.step();
            self.answer_asks();
        }
        &self.stepper.events()[earlier_events..]
    }

    /// The share of its usual speed at which a person should see it now.
    pub fn speed(&mut self) -> f64 {
        self.serve_pace.speed(self.stepper.game().tick(), self.stepper.goals())
    }

    pub fn replay(&self) -> &Replay {
        self.stepper.replay()
    }

    fn answer_asks(&mut self) {
        while let cues @ [_, ..] = &self.stepper.settle()[..] {
            for cue in cues {
                if let Some(player) = &mut self.builtins[cue.seat] {
                    let reply = player.reply(self.stepper.game(), cue);
                    self.stepper.reply(cue, reply);
                }
            }
        }
    }
}

/// Returns `None` for a person.
fn builtin(player: &SeatSetup, rules: &Rules) -> Result<Option<Builtin>, Message> {
    let strategy = match player.kind {
        PlayerKind::Cpu => Strategy::cpu(rules, player.style.as_deref(), player.noise)?,
        PlayerKind::Random => Strategy::Random,
        PlayerKind::Fixed => Strategy::fixed(rules, None)?,
        PlayerKind::Silent => Strategy::Silent,
        PlayerKind::Human => return Ok(None),
    };
    Ok(Some(Builtin {
        strategy,
        delay: Duration::from_millis(player.delay_ms),
    }))
}
