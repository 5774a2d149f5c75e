//! Why each goal was conceded, and which options a player favours.

use shotclock_core::{Breakdown, BreakdownKind, Input, Rng, Tick};

use super::flight::Exit;
use super::menu::{CONTACTS, Menu, OPTIONS, QUESTIONS};
use super::physics::Rink;
use super::solver::{USUAL_DELAY, would_save};
use super::vector::Vector;

const CAUSES: [&str; 6] = ["late", "failed", "own_goal", "unstoppable", "out_of_reach", "mishit"];

#[derive(Clone, Copy)]
enum Cause {
    Late,
    Failed,
    OwnGoal,
    Unstoppable,
    OutOfReach,
    Mishit,
}

/// What a seat has done about the puck since it came into the seat's half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Defence {
    /// The rink when the puck came in, seen from this seat's end.
    rink: Rink,
    ready: Vector,
    response: Response,
    pub has_touched: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Response {
    NotAsked,
    Awaited,
    Unusable,
    Answered { delay: Tick, is_reachable: bool },
}

/// What one seat has done so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The defences that ended in a goal.
    pub conceded: Vec<Defence>,
    /// How often each option of each question was chosen. No question has more options than `contact`.
    choices: [[u32; CONTACTS]; QUESTIONS.len()],
}

/// Declares what [`History::counts`] counts.
pub fn breakdowns() -> Vec<Breakdown> {
    let choices = QUESTIONS.into_iter().zip(OPTIONS);
    let choices = choices.map(|(question, options)| Breakdown::new(question, BreakdownKind::Choices, options));
    let conceded = Breakdown::new("goals_conceded", BreakdownKind::Setbacks, &CAUSES);
    [conceded].into_iter().chain(choices).collect()
}

impl Defence {
    pub fn begin(rink: Rink, ready: Vector, is_asked: bool) -> Self {
        Self {
            rink,
            ready,
            response: if is_asked {
                Response::Awaited
            } else {
                Response::NotAsked
            },
            has_touched: false,
        }
    }

    /// Notes an input that landed on this tick. `is_reachable` says whether an answer's hit can be made.
    pub fn respond(&mut self, input: &Input, tick: Tick, is_reachable: bool) {
        let delay = tick - self.rink.tick;
        self.response = match input {
            Input::Answer(_) => Response::Answered { delay, is_reachable },
            _ if input.is_slowness() => Response::Awaited,
            _ => Response::Unusable,
        };
    }

    fn cause_of_goal(&self, scatter_rng: Rng) -> Cause {
        let menu = Menu::new(&self.rink);
        let can_save = |delay| would_save(&self.rink, &menu, self.ready, delay, scatter_rng);
        match self.response {
            Response::Awaited => Cause::Late,
            Response::Unusable => Cause::Failed,
            _ if self.has_touched && menu.stay.exit != Exit::Goal => Cause::OwnGoal,
            Response::Answered { delay, .. } if !can_save(delay) => {
                if delay > USUAL_DELAY && can_save(USUAL_DELAY) {
                    Cause::Late
                } else {
                    Cause::Unstoppable
                }
            }
            Response::Answered {
                is_reachable: false, ..
            } => Cause::OutOfReach,
            _ => Cause::Mishit,
        }
    }
}

impl History {
    pub fn add_answer(&mut self, picks: &[u8]) {
        for (counts, &pick) in self.choices.iter_mut().zip(picks) {
            counts[usize::from(pick)] += 1;
        }
    }

    pub fn counts(&self, scatter_rng: Rng) -> Vec<u32> {
        let mut counts = vec![0; CAUSES.len()];
        for defence in &self.conceded {
            counts[defence.cause_of_goal(scatter_rng) as usize] += 1;
        }
        for (chosen, options) in self.choices.iter().zip(OPTIONS) {
            counts.extend(&chosen[..options.len()]);
        }
        counts
    }
}
