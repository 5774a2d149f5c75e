//! One seat's score, motor, playbook and statistics. Everything here is in the seat's own frame.

use shotclock_core::{Input, Ratio, Rng};

use super::explanation::History;
use super::flight::Body;
use super::menu::{Menu, Move, READY_SPOTS, luck};
use super::motor::Motor;
use super::physics::Rink;
use super::plan::Plan;
use super::playbook::{Playbook, Situation};
use super::stats::Stats;
use super::table::TOUCH;

/// Where a plan came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Answer,
    /// The playbook gave it, in place of an unusable reply.
    StandIn(Situation),
    /// The playbook gave it, for a lingering puck.
    Lingering(Situation),
}

/// Everything that belongs to one seat.
#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub goals: u32,
    pub motor: Motor,
    pub source: Source,
    pub playbook: Playbook,
    pub stats: Stats,
    /// The puck came in like this for each goal conceded. A coach is told of them.
    pub conceded_in: Vec<Situation>,
    /// Whether the plan is an answer whose prediction error has not been measured.
    awaits_prediction_error: bool,
    /// Whether the last answer was judged reachable, before it was played.
    pub(super) reachable: bool,
    pub(super) history: History,
    /// Scatter is drawn from this by tick, so that it favours neither end.
    pub(super) scatter_rng: Rng,
}

impl Side {
    pub(super) fn new(scatter_rng: Rng) -> Self {
        Self {
            goals: 0,
            motor: Motor::waiting_at(READY_SPOTS[0]),
            source: Source::Answer,
            playbook: Playbook::default(),
            stats: Stats::default(),
            conceded_in: Vec::new(),
            awaits_prediction_error: false,
            reachable: false,
            history: History::default(),
            scatter_rng,
        }
    }

    /// Acts on the reply to the ask that offered `menu`.
    pub(super) fn answer(&mut self, input: &Input, menu: &Menu, situation: Situation, rink: &Rink) {
        let (chosen, source) = match input {
            Input::Answer(picks) => (Move::from_picks(picks), Source::Answer),
            Input::Failed(failure) if failure.is_slowness() => return,
            _ => (self.playbook.get(situation), Source::StandIn(situation)),
        };
        if let Input::Answer(picks) = input {
            self.history.add_answer(picks);
        }
        self.play(chosen, source, menu, rink);
    }

    pub(super) fn play_lingering(&mut self, rink: &Rink) {
        let menu = Menu::new(rink);
        let situation = Situation::lingering(&menu, rink.puck());
        self.play(self.playbook.get(situation), Source::Lingering(situation), &menu, rink);
    }

    fn play(&mut self, chosen: Option<Move>, source: Source, menu: &Menu, rink: &Rink) {
        let Some(chosen) = chosen else { return };
        let luck = luck(self.scatter_rng, rink.tick);
        let plan = Plan::new(menu, chosen, rink.mallets[0], rink.tick, luck);
        match source {
            Source::Answer => {
                self.reachable = plan.is_reachable();
                self.stats.unreachable += Ratio::of(!self.reachable);
                self.stats.clamps += plan.clamps.iter().count() as u32;
            }
            Source::StandIn(_) => self.stats.stand_ins += 1,
            Source::Lingering(_) => self.stats.lingering += 1,
        }
        self.motor.plan = Some(plan);
        self.source = source;
        self.awaits_prediction_error = source == Source::Answer;
        self.check_for_miss(rink);
    }

    /// Ends the plan, as any touch does. `puck` is as it left the mallet.
    pub(super) fn touch(&mut self, puck: Body) {
        let Some(plan) = self.motor.plan.take().filter(|_| self.source == Source::Answer) else {
            return;
        };
        let error = Ratio::of(plan.aim_error(puck));
        self.stats.touch_error += error;
        if self.reachable {
            self.stats.aim_error += error;
        }
        if std::mem::take(&mut self.awaits_prediction_error) {
            self.stats.prediction_error += Ratio::of(puck.position.distance(plan.contact.puck.position));
        }
    }

    pub(super) fn check_for_miss(&mut self, rink: &Rink) {
        if self
            .motor
            .plan
            .as_ref()
            .is_some_and(|plan| rink.tick > plan.contact.tick)
        {
            self.miss(rink);
        }
    }

    /// Drops the plan, because the puck has left the half.
    pub(super) fn abandon_plan(&mut self, rink: &Rink) {
        self.miss(rink);
        self.motor.plan = None;
    }

    fn miss(&mut self, rink: &Rink) {
        if std::mem::take(&mut self.awaits_prediction_error) {
            let gap = rink.puck().position.distance(rink.mallets[0].position) - TOUCH;
            self.stats.prediction_error += Ratio::of(gap.max(0.0));
        }
    }
}
