//! Air hockey as a [`Game`], with all five capabilities.

use std::any::Any;

use shotclock_core::{
    Ask, Candidate, Caption, Channel, Coaching, Control, Cue, Digest, Drawing, Game, Happening, HumanControl, Input,
    OpenAsks, Outcome, Picks, Rng, RolloutConfig, Rollouts, Scene, Seat, Solver, Tick, View,
};

use super::flight::Body;
use super::menu::{OPTIONS, READY_SPOTS};
use super::playbook::SITUATIONS;
use super::state::Hockey;
use super::table::{self, turned};
use super::vector::xy;
use super::{draw, rule_of_thumb, solver, wording};

/// A hit that leaves the puck faster than this makes a louder sound.
const SMASH_SPEED: f64 = 0.8 * table::PUCK_TOP_SPEED;

impl Game for Hockey {
    fn tick(&self) -> Tick {
        self.rink.tick
    }

    fn step(&mut self) {
        self.advance();
    }

    fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    fn open_asks(&self) -> &OpenAsks {
        &self.asks
    }

    fn land(&mut self, seat: Seat, channel: Channel, input: &Input) {
        self.asks.close(seat, channel);
        let own_view = self.seen_from(seat);
        let side = &mut self.sides[seat];
        match (channel, input) {
            (Channel::Move, _) => {
                side.answer(input, &self.visit.menu, self.visit.situation, &own_view);
                self.visit.defence.respond(input, own_view.tick, side.reachable);
            }
            (Channel::Plan, Input::Answer(picks)) => {
                side.motor.ready = side.playbook.revise(picks).unwrap_or(side.motor.ready);
                if own_view.tick == 0 {
                    self.rink.mallets[seat].position = turned(seat, side.motor.ready);
                }
            }
            (Channel::Plan, _) => {}
        }
    }

    fn land_unaided(&mut self, seat: Seat, _: &Input) {
        self.asks.close(seat, Channel::Move);
        self.visit.is_aided = false;
    }

    fn ask(&self, cue: &Cue) -> Ask {
        let standing = wording::MatchStanding {
            score: self.sides[cue.seat].goals,
            opponent_score: self.sides[1 - cue.seat].goals,
            goals_to_win: self.goals_to_win,
            ready: self.sides[cue.seat].motor.ready,
        };
        // The shuffle does not depend on the seat, so that both ends see their options in the same order.
        let rng = &mut self.shuffle_rng.branch(cue.channel as u64).branch(cue.number.into());
        let side = &self.sides[cue.seat];
        match cue.channel {
            Channel::Move => {
                let mut ask = wording::shot(&self.seen_from(cue.seat), &self.visit.menu, &standing, cue.delay, rng);
                if let Some(row) = side
                    .playbook
                    .get(self.visit.situation)
                    .filter(|_| self.coached[cue.seat])
                {
                    ask.state["your_coach_suggests"] = wording::ids(row).into();
                }
                ask
            }
            Channel::Plan if cue.tick > 0 => wording::revision(&standing, side, rng),
            Channel::Plan => wording::playbook(&standing, rng),
        }
    }

    fn menu(&self, cue: &Cue) -> Vec<Vec<u8>> {
        let values = |count: usize| (0..count as u8).collect();
        let row = OPTIONS.map(<[_]>::len);
        match cue.channel {
            Channel::Move => row.map(values).into(),
            Channel::Plan => [READY_SPOTS.len()]
                .into_iter()
                .chain(row.repeat(SITUATIONS.len()))
                .map(values)
                .collect(),
        }
    }

    fn outcome(&self, seat: Seat) -> Outcome {
        let side = &self.sides[seat];
        let figures = side.stats.figures(side.playbook.rows());
        Outcome {
            score: side.goals.into(),
            ending: self.ending().unwrap_or("unfinished"),
            figures,
        }
    }

    fn counts(&self, seat: Seat) -> Vec<u32> {
        let side = &self.sides[seat];
        side.history.counts(side.scatter_rng)
    }

    fn best_score(&self) -> f64 {
        self.goals_to_win.into()
    }

    fn digest(&self, digest: &mut Digest) {
        for Body { position, velocity } in [self.rink.puck(), self.rink.mallets[0], self.rink.mallets[1]] {
            // Adding zero turns -0 into 0, whose sign `min` and `max` leave to the platform.
            digest.floats(&[position.x, position.y, velocity.x, velocity.y].map(|value| value + 0.0));
        }
        digest.word(self.sides[0].goals);
        digest.word(self.sides[1].goals);
        digest.word(self.hits);
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    fn rollouts(&mut self) -> Option<&mut dyn Rollouts> {
        Some(self)
    }

    fn drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }

    fn human_control(&mut self) -> Option<&mut dyn HumanControl> {
        Some(self)
    }

    fn coaching(&mut self) -> Option<&mut dyn Coaching> {
        Some(self)
    }
}

impl Solver for Hockey {
    fn solve(&self, cue: &Cue, style: usize, count: usize) -> Vec<Candidate> {
        let ready = self.sides[cue.seat].motor.ready;
        match cue.channel {
            Channel::Move => solver::shots(
                &self.seen_from(cue.seat),
                &self.visit.menu,
                ready,
                cue.delay,
                style,
                count,
            ),
            Channel::Plan => vec![Candidate {
                picks: solver::playbook(style),
                value: 0.0,
            }],
        }
    }

    fn rule_of_thumb(&self, _: &Cue, player: Rng) -> Option<Picks> {
        Some(rule_of_thumb::shot(&self.visit.menu, player).picks())
    }
}

impl Rollouts for Hockey {
    fn config(&self) -> RolloutConfig {
        RolloutConfig {
            rule_source_share: 0.5,
            source_noise: 0.2,
            source_asks: 40,
            sampled_positions: 10,
            panel_rules: 2,
            panel_random: 2,
            screening_rollouts: 1,
            rule_rollout_share: 0.0,
            shortlist: 4,
            choosing_rollouts: 4,
            valuing_rollouts: 12,
            horizon: 4,
        }
    }

    fn resample(&mut self, rng: Rng) {
        self.serve_rng = rng.branch(0);
        for side in &mut self.sides {
            side.scatter_rng = rng.branch(1);
        }
    }

    fn value(&self, seat: Seat) -> f64 {
        f64::from(self.sides[seat].goals) - f64::from(self.sides[1 - seat].goals)
    }
}

impl Drawing for Hockey {
    fn draw(&self, view: &View) -> Scene {
        draw::table(self, view)
    }

    fn captions(&self, seat: Seat) -> Vec<Caption> {
        draw::captions(&self.sides[seat])
    }

    fn happening(&self, before: &dyn Any) -> Option<Happening> {
        let before: &Self = before.downcast_ref()?;
        if let Some(seat) = (0..2).find(|&seat| self.sides[seat].goals != before.sides[seat].goals) {
            return Some(Happening { name: "goal", seat });
        }
        if let Some(seat) = (0..2).find(|&seat| self.last_touches[seat] != before.last_touches[seat]) {
            let name = if self.rink.puck().velocity.length() > SMASH_SPEED {
                "smash"
            } else {
                "hit"
            };
            return (self.hits != before.hits).then_some(Happening { name, seat });
        }
        (self.rink.flight != before.rink.flight).then_some(Happening {
            name: "wall",
            seat: self.visit.seat,
        })
    }
}

impl HumanControl for Hockey {
    fn seat_person(&mut self, seat: Seat) {
        let motor = &mut self.sides[seat].motor;
        motor.pointer = Some(motor.ready);
        self.asks.close(seat, Channel::Plan);
    }

    fn control(&mut self, seat: Seat, [x, y]: Control) {
        self.sides[seat].motor.pointer = Some(table::confine(turned(seat, xy(x.into(), y.into()))));
    }
}

impl Coaching for Hockey {
    fn coach(&mut self, seat: Seat) {
        self.coached[seat] = true;
    }
}
