//! One episode of a simulator: which action is in force on each tick, and when each ask opens.
//!
//! Its methods block while the simulator works. A run has a thread for each episode in play, so none waits for another.

use std::time::Duration;

use serde_json::Value;
use shotclock_core::{
    Ask, ClockKind, Cue, Episode, EpisodeLog, EpisodeSetup, Event, Failure, Input, LiveEpisode, Observation, Outcome,
    Pending, Picture, Played, Question, Reply, Scene, Simulation, SimulatorDescription, Situation, Tick,
};
use shotclock_wording::{Message, message};

use super::pool::Lease;
use super::protocol::Action;

/// An episode is stored as one value, and is held in memory until then.
const MAX_STORED_BYTES: usize = 256 << 20;
/// What an ask adds to that, beside its state.
const BYTES_PER_ASK: usize = 64;
/// A model is shown a larger picture at this size, which keeps its cost within what the cap sets aside.
const LONGEST_PICTURE_SIDE: f32 = 1024.0;

pub struct SimulatorEpisode {
    simulator: Lease,
    log: EpisodeLog,
    decision_ticks: Tick,
    sees_pictures: bool,
    /// Under the live clock a step is one tick. Playing such an episode again must add its rewards in the same way.
    longest_step: Tick,
    tick: Tick,
    is_done: bool,
    state: Value,
    /// The questions of the episode, and those of the present state if it has its own.
    usual_questions: Vec<Question>,
    own_questions: Option<Vec<Question>>,
    /// The action in force, unless that is the idle one.
    action: Option<Action>,
    ask: Ask,
    open: Option<OpenAsk>,
    next_ask_tick: Tick,
    score: f64,
    reward_since_ask: f64,
    stored_bytes: usize,
}

struct OpenAsk {
    cue: Cue,
    /// When and as what its reply lands, once it has one.
    landing: Option<Event>,
}

impl SimulatorEpisode {
    pub(super) fn start(
        mut simulator: Lease,
        setup: &EpisodeSetup,
        log: EpisodeLog,
        simulation: &Simulation,
        decision_ticks: Tick,
    ) -> Result<Self, Message> {
        let started = simulator.connection()?.reset(setup.seed)?;
        let questions = &simulation.description.questions;
        let seat = setup.seats[0];
        Ok(Self {
            simulator,
            log,
            decision_ticks,
            sees_pictures: seat.sees_pictures,
            longest_step: if seat.clock.kind == ClockKind::Live {
                1
            } else {
                Tick::MAX
            },
            tick: 0,
            is_done: false,
            state: started.state,
            usual_questions: started.questions.unwrap_or_else(|| questions.clone()),
            own_questions: None,
            action: None,
            ask: simulation.ask(Value::Null, questions.clone()),
            open: None,
            next_ask_tick: 0,
            score: 0.0,
            reward_since_ask: 0.0,
            stored_bytes: 0,
        })
    }

    /// Returns the sum of the rewards so far.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// Has the simulator draw its present state.
    pub fn render(&mut self) -> Result<Scene, Message> {
        self.simulator.connection()?.render()
    }

    /// Plays on until an ask opens or the episode ends. Any open ask must have its reply.
    pub(super) fn run_to_cue(&mut self) -> Result<Option<Cue>, Message> {
        loop {
            if let cue @ Some(_) = self.settle_tick()? {
                return Ok(cue);
            }
            if self.is_over() {
                return Ok(None);
            }
            self.advance(self.next_step())?;
        }
    }

    /// Returns the ticks until something is due to land or to be asked, which is how long the next step is.
    pub(super) fn next_step(&self) -> Tick {
        let landing = self.open.as_ref().and_then(|open| open.landing.as_ref());
        let next_event = landing.map_or(self.next_ask_tick, |landing| landing.tick);
        next_event.saturating_sub(self.tick).clamp(1, self.longest_step)
    }

    /// Makes every step one tick long, as it is under the live clock.
    pub(super) fn step_tick_by_tick(&mut self) {
        self.longest_step = 1;
    }

    fn description(&self) -> &SimulatorDescription {
        &self.simulator.pool.description
    }

    pub(super) fn reply_no_sooner_than(&mut self, cue: &Cue, earliest: Tick, mut reply: Reply) {
        let Some(open) = self.open.as_mut().filter(|open| open.cue.number == cue.number) else {
            return self.log.correct_latency(cue, reply.latency);
        };
        if !is_on_the_menu(&reply.input, &self.ask.questions) {
            reply.input = Input::Failed(Failure::OffMenu);
        }
        let event = self.log.schedule(cue, reply);
        open.landing = Some(Event {
            tick: event.tick.max(earliest).max(self.tick),
            ..event
        });
    }

    pub(super) fn settle_tick(&mut self) -> Result<Option<Cue>, Message> {
        if self.is_over() {
            return Ok(None);
        }
        let is_due = |open: &mut OpenAsk| open.landing.as_ref().is_some_and(|event| event.tick <= self.tick);
        if let Some(event) = self.open.take_if(is_due).and_then(|open| open.landing) {
            if let Input::Answer(picks) = &event.input {
                self.action = Some(self.ask.option_ids(picks));
            }
            self.log.record(event, |digest| digest.floats(&[self.score]));
        }
        let has_questions = !self.own_questions.as_ref().unwrap_or(&self.usual_questions).is_empty();
        if self.open.is_some() || self.tick < self.next_ask_tick || !has_questions {
            return Ok(None);
        }
        self.open_ask().map(Some)
    }

    fn open_ask(&mut self) -> Result<Cue, Message> {
        self.stored_bytes += self.simulator.connection()?.last_bytes + BYTES_PER_ASK;
        if self.stored_bytes > MAX_STORED_BYTES {
            return Err(message!(
                "simulator-states-too-large",
                mebibytes = MAX_STORED_BYTES >> 20
            ));
        }
        let questions = self.own_questions.as_ref().unwrap_or(&self.usual_questions);
        let new_questions = (*questions != self.ask.questions).then(|| questions.clone());
        if let Some(questions) = &new_questions {
            self.ask.questions.clone_from(questions);
        }
        let cue = self.log.next_cue(self.tick);
        self.ask.state.clone_from(&self.state);
        self.ask.expect_delay(cue.delay);
        if self.sees_pictures {
            self.ask.picture = Some(picture(self.render()?));
        }
        self.observe(new_questions);
        self.open = Some(OpenAsk { cue, landing: None });
        self.next_ask_tick = self.tick.saturating_add(self.decision_ticks);
        Ok(cue)
    }

    fn observe(&mut self, questions: Option<Vec<Question>>) {
        self.log.observe(Observation {
            tick: self.tick,
            reward: std::mem::take(&mut self.reward_since_ask),
            state: self.state.clone(),
            questions,
        });
    }

    /// Holds the action in force for up to this many ticks.
    pub(super) fn advance(&mut self, ticks: Tick) -> Result<(), Message> {
        let pool = self.simulator.pool.clone();
        let description = &pool.description;
        let is_one_off = !description.hold && self.action.is_some();
        let ticks = if is_one_off {
            1
        } else {
            ticks.min(description.max_ticks - self.tick)
        };
        let action = self.action.as_ref().unwrap_or(&description.idle);
        let stepped = self.simulator.connection()?.step(action, ticks)?;
        self.action.take_if(|_| is_one_off);
        self.tick += stepped.ticks;
        self.is_done = stepped.done;
        self.state = stepped.state;
        self.own_questions = stepped.own_questions;
        self.score += stepped.reward;
        self.reward_since_ask += stepped.reward;
        self.require_possible_score()
    }

    /// Intervals and `--until-decided` rely on the range, so a score outside it would make them wrong.
    fn require_possible_score(&self) -> Result<(), Message> {
        let score = self.score;
        if !(score * score).is_finite() {
            return Err(message!("simulator-rewards-too-large"));
        }
        let Some([lowest, highest]) = self.description().score_range.filter(|_| self.is_over()) else {
            return Ok(());
        };
        let rounding = 1e-9 * (highest - lowest);
        if (lowest - rounding..=highest + rounding).contains(&score) {
            return Ok(());
        }
        Err(message!(
            "simulator-score-out-of-range",
            score = score.to_string(),
            lowest = lowest.to_string(),
            highest = highest.to_string()
        ))
    }
}

fn is_on_the_menu(input: &Input, questions: &[Question]) -> bool {
    let is_an_option = |(&pick, question): (&u8, &Question)| usize::from(pick) < question.options.len();
    match input {
        Input::Answer(picks) => picks.len() == questions.len() && picks.iter().zip(questions).all(is_an_option),
        Input::Failed(_) => true,
        Input::Control { .. } => false,
    }
}

fn picture(drawn: Scene) -> Picture {
    let scale = (LONGEST_PICTURE_SIDE / drawn.width.max(drawn.height)).min(1.0);
    let mut scene = Scene::new(drawn.width * scale, drawn.height * scale, drawn.background);
    scene.inset([0.0, 0.0], scale, drawn);
    Picture {
        scene,
        state: "see the picture".into(),
    }
}

impl Episode for SimulatorEpisode {
    fn next(&mut self) -> Pending<'_, Vec<Cue>> {
        Box::pin(std::future::ready(self.run_to_cue().map(Vec::from_iter)))
    }

    fn situation(&self) -> Situation<'_> {
        Situation::Ask(&self.ask)
    }

    fn reply(&mut self, cue: &Cue, reply: Reply) {
        self.reply_no_sooner_than(cue, 0, reply);
    }

    fn finish(mut self: Box<Self>) -> Played {
        if let Some(event) = self.open.take().and_then(|open| open.landing) {
            self.log.leave_unlanded(Event {
                tick: self.tick,
                ..event
            });
        }
        self.observe(None);
        let outcome = Outcome {
            score: self.score,
            ending: if self.is_done { "done" } else { "max_ticks" },
            figures: Vec::new(),
        };
        self.log.finish(self.tick, vec![outcome])
    }
}

impl LiveEpisode for SimulatorEpisode {
    fn tick(&self) -> Tick {
        self.tick
    }

    fn is_over(&self) -> bool {
        self.is_done || self.tick >= self.description().max_ticks
    }

    fn settle(&mut self) -> Result<Vec<Cue>, Message> {
        self.settle_tick().map(Vec::from_iter)
    }

    fn step(&mut self) -> Result<(), Message> {
        self.advance(1)
    }

    fn is_open(&self, cue: &Cue) -> bool {
        self.open.as_ref().is_some_and(|open| open.cue.number == cue.number)
    }

    fn expire(&mut self, cue: &Cue, waited: Duration) {
        let awaits_reply = self.is_open(cue) && self.open.as_ref().is_some_and(|open| open.landing.is_none());
        if awaits_reply && self.log.is_late(cue.seat, waited) {
            let late = Reply {
                input: Input::Failed(Failure::Late),
                latency: waited,
            };
            self.reply(cue, late);
        }
    }

    fn may_lag(&self) -> bool {
        true
    }
}
