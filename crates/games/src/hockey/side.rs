//! One seat's motor, playbook and record. Everything here is in the seat's own frame.

use shotclock_core::{Input, Ratio, Rng};

use super::flight::Body;
use super::menu::{Menu, Move, READY_SPOTS};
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
    /// The playbook, in place of an unusable reply.
    StandIn(Situation),
    /// The playbook, for a lingering puck.
    Lingering(Situation),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub goals: u32,
    pub motor: Motor,
    /// Of the motor's plan.
    pub source: Source,
    pub playbook: Playbook,
    pub stats: Stats,
    /// How the puck came in for each goal against, which a coach is told.
    pub conceded_in: Vec<Situation>,
    /// Whether the plan is an answer whose prediction error is still to be taken.
    unmeasured: bool,
    /// The validator's verdict on the last answer, given before it was played.
    reachable: bool,
    /// Drawn by tick, so that it favours neither end.
    pub(super) luck: Rng,
}

impl Side {
    pub(super) fn new(luck: Rng) -> Self {
        Self {
            goals: 0,
            motor: Motor { ready: READY_SPOTS[0].1, plan: None, pointer: None },
            source: Source::Answer,
            playbook: Playbook::default(),
            stats: Stats::default(),
            conceded_in: Vec::new(),
            unmeasured: false,
            reachable: false,
            luck,
        }
    }

    /// Acts on the reply to the ask that offered `menu`.
    pub(super) fn answer(&mut self, input: &Input, menu: &Menu, situation: Situation, view: &Rink) {
        let (chosen, source) = match input {
            Input::Answer(picks) => (Move::from_picks(picks), Source::Answer),
            Input::Failed(failure) if failure.is_slowness() => return,
            _ => (self.playbook.get(situation), Source::StandIn(situation)),
        };
        self.play(chosen, source, menu, view);
    }

    pub(super) fn play_lingering(&mut self, view: &Rink) {
        let menu = Menu::new(view);
        let situation = Situation::lingering(&menu, view.puck());
        self.play(self.playbook.get(situation), Source::Lingering(situation), &menu, view);
    }

    fn play(&mut self, chosen: Option<Move>, source: Source, menu: &Menu, view: &Rink) {
        let Some(chosen) = chosen else { return };
        let plan =
            Plan::new(menu, chosen, view.mallets[0], view.tick, self.luck.branch(view.tick.into()).between(-1.0, 1.0));
        match source {
            Source::Answer => {
                self.reachable = plan.is_reachable();
                self.stats.unreachable += Ratio::of(!self.reachable);
                self.stats.clamps += plan.clamps.iter().count() as u32;
            }
            Source::StandIn(_) => self.stats.stand_ins += 1,
            Source::Lingering(_) => self.stats.lingering += 1,
        }
        (self.motor.plan, self.source, self.unmeasured) = (Some(plan), source, source == Source::Answer);
        self.check_for_miss(view);
    }

    /// Any touch ends the plan. `puck` is as it left the mallet.
    pub(super) fn touch(&mut self, puck: Body) {
        let Some(plan) = self.motor.plan.take().filter(|_| self.source == Source::Answer) else { return };
        let error = Ratio::of(plan.aim_error(puck));
        self.stats.touch_error += error;
        if self.reachable {
            self.stats.aim_error += error;
        }
        if std::mem::take(&mut self.unmeasured) {
            self.stats.prediction_error += Ratio::of(puck.position.distance(plan.contact.puck.position));
        }
    }

    pub(super) fn check_for_miss(&mut self, view: &Rink) {
        if self.unmeasured && self.motor.plan.as_ref().is_some_and(|plan| view.tick > plan.contact.tick) {
            self.miss(view);
        }
    }

    /// The puck has gone, so the plan has no more use.
    pub(super) fn abandon(&mut self, view: &Rink) {
        self.miss(view);
        self.motor.plan = None;
    }

    fn miss(&mut self, view: &Rink) {
        if std::mem::take(&mut self.unmeasured) {
            let gap = view.puck().position.distance(view.mallets[0].position) - TOUCH;
            self.stats.prediction_error += Ratio::of(gap.max(0.0));
        }
    }
}
