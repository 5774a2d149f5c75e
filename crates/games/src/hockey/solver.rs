//! How `cpu` chooses a shot, in three rounds. It estimates every contact and aim, then estimates the best of those at
//! each power, and then simulates the best few with the real motor and physics.

use shotclock_core::{Candidate, Picks, Rng, Tick};

use super::flight::{Body, Exit, Leg};
use super::menu::{Aim, CONTACTS, HORIZON, Menu, Move, POWERS, READY_SPOTS, luck, scatter};
use super::motor::{Motor, RETURN_SPEED};
use super::physics::Rink;
use super::plan::Plan;
use super::playbook::{Playbook, Situation};
use super::table::*;
use super::vector::Vector;

pub const STYLES: &[&str] = &["balanced", "direct", "banks", "counter", "patient"];

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Balanced,
    Direct,
    Banks,
    Counter,
    Patient,
}

/// `Aim::Away` is left out, since it always repeats one of the corners.
const AIMS: [Aim; 6] = [
    Aim::GoalLeft,
    Aim::GoalCenter,
    Aim::GoalRight,
    Aim::BankLeft,
    Aim::BankRight,
    Aim::Clear,
];

/// How many pairs of contact and aim go on to be tried at each power.
const FIRST_ROUND_KEPT: usize = 5;

/// How many moves go on to be simulated.
const SHORTLIST: usize = 4;

/// The usual think time. The solver is not told how fast its opponent answers, and assumes this.
pub const USUAL_DELAY: Tick = 15;

/// The value of a move that concedes a goal.
const CONCEDED: f64 = -3.0;
/// The value of a move that misses the puck, or leaves it in the near half.
const WASTED: f64 = -1.0;

#[derive(Clone, Copy)]
struct ValuedMove {
    chosen: Move,
    value: f64,
}

impl Style {
    const ALL: [Self; 5] = [Self::Balanced, Self::Direct, Self::Banks, Self::Counter, Self::Patient];

    /// Returns the style's preference for a move, which is too small ever to outweigh a save.
    fn bias(self, chosen: Move) -> f64 {
        let lateness = f64::from(chosen.contact) / CONTACTS as f64;
        match (self, chosen.aim) {
            (Self::Direct, Aim::GoalLeft | Aim::GoalCenter | Aim::GoalRight) => 0.8,
            (Self::Banks, Aim::BankLeft | Aim::BankRight) => 0.8,
            (Self::Counter, _) => 1.5 * (1.0 - lateness),
            (Self::Patient, _) => 1.5 * lateness,
            _ => 0.0,
        }
    }
}

/// Returns the best moves for an answer that lands in `delay` ticks. `rink` is seen from the solver's end.
pub fn shots(rink: &Rink, menu: &Menu, ready: Vector, delay: Tick, style: usize, count: usize) -> Vec<Candidate> {
    let style = Style::ALL[style];
    let at_landing = Simulation::at_landing(rink, ready, delay);
    let opponent = rink.mallets[1];
    // A moving opponent is taken to be on its way back to its goal.
    let guard = if opponent.velocity.is_within(1.0) {
        opponent.position
    } else {
        -READY_SPOTS[0]
    };
    let evaluator = Evaluator {
        opponent: opponent.position,
        guard,
        asked: rink.tick,
    };
    let tick = rink.tick + delay.min(HORIZON);

    let mallet = at_landing.rink.mallets[0];
    let plan = |chosen| Plan::new(menu, chosen, mallet, tick, 0.0);
    let mut first_round = Vec::with_capacity(CONTACTS * AIMS.len());
    for (index, contact) in (0..).zip(&menu.contacts) {
        // One move must remain even when every contact has passed.
        if contact.tick <= tick && usize::from(index) + 1 < CONTACTS {
            continue;
        }
        let time = seconds(contact.tick.saturating_sub(tick) + 1);
        let gap = contact.puck.position.distance(mallet.position + mallet.velocity * time) - TOUCH;
        // Where the mallet cannot even touch the puck, one aim is enough to try for a block.
        let aims = if sprint_time(gap.max(0.0)) > time {
            &[Aim::GoalCenter][..]
        } else {
            &AIMS
        };
        for &aim in aims {
            let plan = plan(Move::at_full_power(index, aim));
            let value = evaluator.estimate(&plan, mallet, 0.0) + style.bias(plan.chosen);
            first_round.push(ValuedMove {
                chosen: plan.chosen,
                value,
            });
        }
    }

    let mut second_round = Vec::new();
    for kept in best(first_round, count.max(FIRST_ROUND_KEPT)) {
        for power in 1..POWERS.len() as u8 {
            let chosen = Move { power, ..kept.chosen };
            let value = evaluator.estimate(&plan(chosen), mallet, scatter(power)) + style.bias(chosen);
            second_round.push(ValuedMove { chosen, value });
        }
    }

    let mut last_round = best(second_round, count.max(SHORTLIST));
    for ValuedMove { chosen, value } in &mut last_round {
        *value = at_landing.simulate(&plan(*chosen), &evaluator) + style.bias(*chosen);
    }
    let candidate = |ValuedMove { chosen, value }| Candidate {
        picks: chosen.picks(),
        value,
    };
    best(last_round, count.max(1)).into_iter().map(candidate).collect()
}

/// Returns whether the solver's own move would have kept the puck out, had it landed in `delay` ticks.
pub fn would_save(rink: &Rink, menu: &Menu, ready: Vector, delay: Tick, scatter_rng: Rng) -> bool {
    let mut simulation = Simulation::at_landing(rink, ready, delay);
    let Rink { tick, mallets, .. } = simulation.rink;
    if tick < rink.tick + delay {
        return false;
    }
    let chosen = Move::from_picks(&shots(rink, menu, ready, delay, 0, 1)[0].picks);
    simulation.motor.plan = chosen.map(|chosen| Plan::new(menu, chosen, mallets[0], tick, luck(scatter_rng, tick)));
    while simulation.rink.puck().position.y <= 0.0 && simulation.rink.tick < tick + 2 * HORIZON {
        match simulation.step() {
            Some(TickResult::Conceded) => return false,
            Some(TickResult::Touched(_)) => simulation.motor.plan = None,
            None => {}
        }
    }
    true
}

fn best(mut moves: Vec<ValuedMove>, count: usize) -> Vec<ValuedMove> {
    moves.sort_by(|a, b| b.value.total_cmp(&a.value));
    moves.truncate(count);
    moves
}

pub fn playbook(style: usize) -> Picks {
    use Situation::*;
    Playbook::picks(0, |situation| {
        let (contact, aim) = match situation {
            ThreatFast => (5, Aim::Away),
            ThreatSlow | RollingToGoal => (4, Aim::Away),
            BankFromLeft | BankFromRight | FastLeft | FastCenter | FastRight => (5, Aim::Away),
            SlowLeft | SlowCenter | SlowRight => (2, Aim::Away),
            NearGoal => (3, Aim::Clear),
            CornerLeft | ShuttleLeft | StoppedLeft => (2, Aim::BankLeft),
            CornerRight | ShuttleRight | StoppedRight => (2, Aim::BankRight),
            StoppedCenter | MovingOpen => (2, Aim::Away),
        };
        let aim = match (Style::ALL[style], aim) {
            (Style::Direct, Aim::BankLeft | Aim::BankRight) => Aim::Away,
            (Style::Banks, Aim::Away) => Aim::BankLeft,
            _ => aim,
        };
        Move {
            power: 2,
            ..Move::at_full_power(contact, aim)
        }
        .picks()
    })
}

/// A private copy of the rink, in which the opponent stands still.
#[derive(Clone, Copy)]
struct Simulation {
    rink: Rink,
    motor: Motor,
}

enum TickResult {
    Touched(Body),
    Conceded,
}

impl Simulation {
    /// Plays on from `rink` until an answer lands, which it does in `delay` ticks.
    fn at_landing(rink: &Rink, ready: Vector, delay: Tick) -> Self {
        let motor = Motor::waiting_at(ready);
        let mut simulation = Self { rink: *rink, motor };
        simulation.rink.mallets[1].velocity = Vector::ZERO;
        let tick = rink.tick + delay.min(HORIZON);
        while simulation.rink.tick < tick && !matches!(simulation.step(), Some(TickResult::Conceded)) {}
        simulation
    }

    fn step(&mut self) -> Option<TickResult> {
        let wanted = self.motor.drive(&self.rink);
        let collisions = self.rink.step([wanted, Vector::ZERO]);
        if collisions.conceded == Some(0) {
            Some(TickResult::Conceded)
        } else {
            collisions.touches[0].map(TickResult::Touched)
        }
    }

    fn simulate(mut self, plan: &Plan, evaluator: &Evaluator) -> f64 {
        self.motor.plan = Some(*plan);
        while self.motor.plan.is_some() {
            match self.step() {
                Some(TickResult::Conceded) => return CONCEDED - plan.swing.shortfall / 1000.0,
                Some(TickResult::Touched(puck)) => {
                    let off_mark = puck.position.distance(plan.contact.puck.position);
                    return evaluator.scattered(self.rink.puck(), self.rink.tick, scatter(plan.chosen.power))
                        - error_penalty(plan.aim_error(puck), off_mark);
                }
                None => {}
            }
        }
        let conceded = self.rink.flight.stay(self.rink.now(), HORIZON).exit == Exit::Goal;
        (if conceded { CONCEDED } else { WASTED }) - plan.swing.shortfall / 1000.0
    }
}

/// Returns the cost of a hit that differs from the chosen one by this angle and this distance.
fn error_penalty(degrees: f64, px: f64) -> f64 {
    (degrees / 30.0 + px / 60.0).min(1.2)
}

/// Values a shot by how hard it is for the opponent to return.
struct Evaluator {
    opponent: Vector,
    /// The opponent is expected to wait here.
    guard: Vector,
    asked: Tick,
}

impl Evaluator {
    fn estimate(&self, plan: &Plan, mallet: Body, scatter: f64) -> f64 {
        if !plan.is_reachable() {
            // Of the hits that cannot be made, those that bring the mallet nearest the puck may still block it.
            let distance = plan.contact.puck.position.distance(mallet.position);
            return CONCEDED - (plan.swing.shortfall + distance / 10.0) / 100.0;
        }
        let shot = plan.shot();
        let tick = plan.contact.tick;
        let off_aim = shot
            .velocity
            .unit()
            .distance((plan.target - shot.position).unit())
            .to_degrees();
        self.scattered(shot, tick, scatter) - error_penalty(off_aim, 0.0)
    }

    /// Returns the mean value of a shot over its scatter.
    fn scattered(&self, puck: Body, tick: Tick, scatter: f64) -> f64 {
        let value = |luck: f64| {
            let velocity = puck.velocity.turned_right(luck * scatter);
            self.shot(Leg::new(Body { velocity, ..puck }, seconds(tick)), tick)
        };
        if scatter == 0.0 {
            value(0.0)
        } else {
            (value(-0.6) + value(0.0) + value(0.6)) / 3.0
        }
    }

    fn shot(&self, mut flight: Leg, tick: Tick) -> f64 {
        let stay = flight.stay(seconds(tick), HORIZON);
        match stay.exit {
            Exit::Goal => return CONCEDED,
            Exit::Lingers => return WASTED,
            Exit::CentreLine => {}
        }
        let crossed = tick + (stay.seconds / TICK) as Tick + 1;
        flight.follow(seconds(crossed));
        let landing = crossed + USUAL_DELAY;
        let retreat = (self.guard - self.opponent).capped(RETURN_SPEED * seconds(landing - self.asked));
        let opponent = -(self.opponent + retreat);
        let theirs = Menu::of(-flight, crossed, Vector::ZERO);
        // Find the opponent's easiest contact, with the time that it has to spare there and how far it must move.
        let mut spare = f64::MIN;
        let mut moved = 0.0;
        for contact in &theirs.contacts {
            let distance = (contact.puck.position.distance(opponent) - TOUCH).max(0.0);
            let time = seconds(contact.tick) - seconds(landing) - sprint_time(distance);
            if time > spare {
                spare = time;
                moved = distance;
            }
        }
        let pressure = (1.0 - spare / 0.25).clamp(-0.5, 1.2);
        let run = 0.3 * (moved / 100.0).min(1.0);
        if theirs.stay.exit == Exit::Goal {
            0.3 + 1.5 * pressure.max(0.0) + run
        } else {
            0.3 * pressure + run / 3.0
        }
    }
}

/// Returns the least time in which a mallet covers `distance` from rest.
fn sprint_time(distance: f64) -> f64 {
    let peak = MALLET_TOP_SPEED
        .min((2.0 * MALLET_ACCELERATION * distance).sqrt())
        .max(1.0);
    distance / peak + peak / (2.0 * MALLET_ACCELERATION)
}
