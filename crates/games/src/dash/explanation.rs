//! Why a run was lost, and which actions a player favours.

use shotclock_core::{Breakdown, BreakdownKind, Input, Tick};

use super::level::Level;
use super::runner::{Action, Fate, Runner, WALK};

/// An answer that lands within this many ticks of a surprise still leaves time to jump at a sprint.
pub const MAX_REACTION_TICKS: Tick = 16;

const CAUSES: [&str; 8] = [
    "late",
    "failed",
    "ran_into_gap",
    "jumped_into_gap",
    "ran_into_enemy",
    "jumped_into_enemy",
    "stuck_at_wall",
    "dawdled",
];
const CIRCUMSTANCES: [&str; 3] = ["slow_answer", "hidden_enemy", "sprinting"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Late,
    Failed,
    RanIntoGap,
    JumpedIntoGap,
    RanIntoEnemy,
    JumpedIntoEnemy,
    StuckAtWall,
    Dawdled,
}

/// What the player has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct History {
    /// How often each action was chosen.
    choices: [u32; Action::ALL.len()],
    /// Set if the last input was no answer.
    lapse: Option<Cause>,
    /// The ticks from the last input's ask to its landing.
    last_delay: Tick,
    /// Whether the runner has gone up since it last stood on something.
    has_jumped: bool,
}

/// Declares what [`History::counts`] counts.
pub fn breakdowns() -> Vec<Breakdown> {
    vec![
        Breakdown::new("runs_lost", BreakdownKind::Setbacks, &CAUSES),
        Breakdown::new("when_lost", BreakdownKind::Circumstances, &CIRCUMSTANCES),
        Breakdown::new("action", BreakdownKind::Choices, &Action::ALL.map(Action::id)),
    ]
}

impl History {
    pub fn add_input(&mut self, input: &Input, delay: Tick) {
        self.last_delay = delay;
        self.lapse = match input {
            Input::Answer(picks) => {
                self.choices[usize::from(picks[0])] += 1;
                None
            }
            _ if input.is_slowness() => Some(Cause::Late),
            _ => Some(Cause::Failed),
        };
    }

    #[inline]
    pub fn add_tick(&mut self, runner: &Runner) {
        self.has_jumped = !runner.is_grounded() && (self.has_jumped || runner.vy > 0);
    }

    /// Counts a match that is over. `waited` is how many ticks an ask that is still open has been waiting.
    pub fn counts(&self, level: &Level, runner: &Runner, waited: Tick) -> Vec<u32> {
        let mut causes = [0; CAUSES.len()];
        let mut circumstances = [false; CIRCUMSTANCES.len()];
        if let Some(cause) = self.cause_of_loss(runner, waited) {
            causes[cause as usize] = 1;
            let enemy = level.enemy_near(runner.x).filter(|_| runner.fate == Some(Fate::Struck));
            circumstances = [
                self.last_delay.max(waited) > MAX_REACTION_TICKS,
                enemy.is_some_and(|index| level.enemies[index].shows_at > 0),
                runner.vx > WALK,
            ];
        }
        [&causes[..], &circumstances.map(u32::from), &self.choices].concat()
    }

    fn cause_of_loss(&self, runner: &Runner, waited: Tick) -> Option<Cause> {
        Some(match (runner.fate, self.has_jumped) {
            (Some(Fate::Cleared), _) => return None,
            _ if self.lapse.is_some() => return self.lapse,
            // The whole match went by without its first answer.
            _ if waited == runner.tick => Cause::Late,
            (Some(Fate::Fell), false) => Cause::RanIntoGap,
            (Some(Fate::Fell), true) => Cause::JumpedIntoGap,
            (Some(Fate::Struck), false) => Cause::RanIntoEnemy,
            (Some(Fate::Struck), true) => Cause::JumpedIntoEnemy,
            (None, _) if runner.bumped => Cause::StuckAtWall,
            (None, _) => Cause::Dawdled,
        })
    }
}
