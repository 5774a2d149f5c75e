use std::any::Any;
use std::sync::OnceLock;

use dyn_clone::clone_box;
use serde_json::Value;
use shotclock_core::{
    Badge, Caption, Channel, Cue, Drawing, Event, Game, Ghost, Happening, Input, Match, Question, Rules, Scene, Tempo,
    View,
};

use crate::{Card, Decision, Pick, Player};

/// Watches one match, and remembers what the game does not: the last second of play, and what each seat was asked.
#[derive(Clone)]
pub struct Feed {
    rules: &'static Rules,
    players: Vec<Player>,
    /// Oldest first. The last is the present.
    states: Vec<Box<dyn Game>>,
    seats: Vec<Exchange>,
    events_seen: usize,
}

/// An ask, and the game as it stood. It is put into words only if it is shown.
type Asked = (Box<dyn Game>, Cue);

#[derive(Clone, Default)]
struct Exchange {
    open: Option<Asked>,
    landed: Option<(Asked, Event)>,
    /// `landed` in words, once it has been shown.
    words: OnceLock<(Decision, (u32, Value))>,
    failures: u32,
}

impl Feed {
    /// `players` are in seat order.
    pub fn new(rules: &'static Rules, players: Vec<Player>, stepper: &Match) -> Self {
        let (states, seats) = (vec![clone_box(stepper.game())], vec![Exchange::default(); rules.seats]);
        Self { rules, players, states, seats, events_seen: 0 }
    }

    /// Call it as each ask opens.
    pub fn cue(&mut self, stepper: &Match, cue: &Cue) {
        self.note_landings(stepper);
        if cue.channel == Channel::Move {
            self.seats[cue.seat].open = Some((clone_box(stepper.game()), *cue));
        }
    }

    /// Call it on every tick, once the match has settled.
    pub fn tick(&mut self, stepper: &Match) {
        self.note_landings(stepper);
        self.states.pop_if(|last| last.tick() == stepper.game().tick());
        self.states.push(clone_box(stepper.game()));
        self.keep(match self.rules.tempo {
            Tempo::RealTime(rate) => rate as usize,
            Tempo::Turns(_) => 1,
        });
    }

    /// Forgets all but so many earlier ticks, and with them their effects.
    pub fn keep(&mut self, ticks: usize) {
        self.states.drain(..self.states.len().saturating_sub(ticks + 1));
    }

    pub fn game(&self) -> &dyn Game {
        &*self.states[self.states.len() - 1]
    }

    fn drawing(&self) -> &dyn Drawing {
        self.game().drawing().expect("`Show::new` has checked that the game can be drawn")
    }

    /// What the last tick brought.
    pub fn happening(&self) -> Option<Happening> {
        self.drawing().happening(&**self.states.iter().nth_back(1)?)
    }

    /// This match as a ghost in another.
    pub fn ghost(&self) -> Ghost<'_> {
        Ghost { game: self.game(), colour: self.players[0].badge.colour }
    }

    /// The field, with the cast and the recent states filled into `view`.
    pub fn field(&self, view: View) -> Scene {
        let players: Vec<Badge> = self.players.iter().map(|player| player.badge.clone()).collect();
        let earlier = &self.states[..self.states.len() - 1];
        let recent: Vec<&dyn Any> = earlier.iter().map(|game| &**game as &dyn Any).collect();
        self.drawing().draw(&View { players: &players, recent: &recent, ..view })
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.players.iter().zip(&self.seats).enumerate().map(|(seat, (player, exchange))| {
            let game = self.game();
            let captions =
                self.drawing().captions(seat).into_iter().chain([Caption::new("Failed answers", exchange.failures)]);
            let latency = exchange.landed.as_ref().map(|(_, event)| event.latency).filter(|time| !time.is_zero());
            let words = exchange.landed.as_ref().map(|(asked, event)| {
                exchange.words.get_or_init(|| (word(asked, &event.input), (asked.1.number, observation(asked))))
            });
            Card {
                player: player.clone(),
                score: game.outcome(seat).score,
                score_label: self.rules.score_label.to_owned(),
                latency_ms: latency.map(|time| time.as_secs_f64() * 1000.0),
                thinking: !game.is_over() && game.open_asks().get(seat, Channel::Move).is_some(),
                decision: words.map_or(Decision::NoneYet, |(decision, _)| decision.clone()),
                ask: words.map(|(_, ask)| ask.clone()),
                captions: captions.map(|caption| (caption.label.to_owned(), caption.value)).collect(),
            }
        })
    }

    fn note_landings(&mut self, stepper: &Match) {
        let fresh = &stepper.events()[std::mem::replace(&mut self.events_seen, stepper.events().len())..];
        for event in fresh.iter().filter(|event| event.channel == Channel::Move) {
            let exchange = &mut self.seats[event.seat];
            exchange.failures += u32::from(matches!(event.input, Input::Failed(_)));
            exchange.words = OnceLock::new();
            exchange.landed = exchange.open.take().map(|asked| (asked, event.clone()));
        }
    }
}

/// The ask's state. A replay does not say what delay the ask foretold, so what depends on that is left out.
fn observation((game, cue): &Asked) -> Value {
    let [mut state, other] = [0, 1000].map(|delay| game.ask(&Cue { delay, ..*cue }).state);
    state.as_object_mut().into_iter().for_each(|facts| facts.retain(|key, value| other[key] == *value));
    state
}

fn word((game, cue): &Asked, input: &Input) -> Decision {
    let pick = |(question, &value): (&Question, &u8)| {
        let chosen = question.options.iter().find(|option| option.value == value)?;
        let options = question.by_value().iter().map(|option| option.id.clone()).collect();
        Some(Pick {
            question: question.id.clone(),
            wording: question.text.clone(),
            id: chosen.id.clone(),
            text: chosen.text.clone(),
            options,
        })
    };
    match input {
        Input::Answer(picks) => {
            Decision::Answered(game.ask(cue).flatten().iter().zip(picks).filter_map(pick).collect())
        }
        Input::Failed(failure) => Decision::Failed(*failure),
        Input::Control { .. } => Decision::NoneYet,
    }
}
