//! `cpu`: estimates each contact and aim, then the best of those at each power, and plays the best few of those out
//! with the real motor and physics.

use shotclock_core::{Candidate, Picks, Tick};

use super::flight::{Body, Exit, Leg};
use super::menu::{Aim, CONTACTS, HORIZON, Menu, Move, POWERS, READY_SPOTS, scatter};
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

/// `Away` always repeats one of the corners.
const AIMS: [Aim; 6] = [Aim::GoalLeft, Aim::GoalCenter, Aim::GoalRight, Aim::BankLeft, Aim::BankRight, Aim::Clear];

/// How many pairs of contact and aim are tried at each power.
const LINES: usize = 5;

/// How many moves are played out.
const SHORTLIST: usize = 4;

/// The solver is not told how fast its opponent answers, and assumes the usual think time.
const OPPONENT_DELAY: Tick = 15;

const CONCEDED: f64 = -3.0;
/// A puck that the move leaves in the near half, or does not touch.
const WASTED: f64 = -1.0;

impl Style {
    const ALL: [Self; 5] = [Self::Balanced, Self::Direct, Self::Banks, Self::Counter, Self::Patient];

    /// A liking that is too small ever to outweigh a save.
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

/// The best moves for an answer that lands in `delay` ticks. `view` is the rink from the solver's end.
pub fn shots(view: &Rink, menu: &Menu, ready: Vector, delay: Tick, style: usize, count: usize) -> Vec<Candidate> {
    let style = Style::ALL[style];
    let mut landing = Trial { rink: *view, motor: Motor { ready, plan: None, pointer: None } };
    let opponent = view.mallets[1];
    landing.rink.mallets[1].velocity = Vector::ZERO;
    // A moving opponent is taken to be on its way back to its goal.
    let guard = if opponent.velocity.is_within(1.0) { opponent.position } else { -READY_SPOTS[0].1 };
    let judge = Judge { opponent: opponent.position, guard, asked: view.tick };
    let tick = view.tick + delay.min(HORIZON);
    while landing.rink.tick < tick && !matches!(landing.step(), Some(Ending::Conceded)) {}

    let mallet = landing.rink.mallets[0];
    let plan = |chosen| Plan::new(menu, chosen, mallet, tick, 0.0);
    let mut lines = Vec::with_capacity(CONTACTS * AIMS.len());
    for (index, contact) in (0..).zip(&menu.contacts) {
        // One move must remain even when every contact has passed.
        if contact.tick <= tick && usize::from(index) + 1 < CONTACTS {
            continue;
        }
        let time = seconds(contact.tick.saturating_sub(tick) + 1);
        let gap = contact.puck.position.distance(mallet.position + mallet.velocity * time) - TOUCH;
        // Where the mallet cannot even touch the puck, one aim is enough to try for a block.
        let aims = if sprint_time(gap.max(0.0)) > time { &[Aim::GoalCenter][..] } else { &AIMS };
        for &aim in aims {
            let plan = plan(Move::flat_out(index, aim));
            lines.push((judge.estimate(&plan, mallet, 0.0) + style.bias(plan.chosen), plan.chosen));
        }
    }
    let lines = best(lines, count.max(LINES));

    let powers = lines.iter().flat_map(|&(_, line)| (1..POWERS.len() as u8).map(move |power| Move { power, ..line }));
    let estimate = |chosen: Move| judge.estimate(&plan(chosen), mallet, scatter(chosen.power)) + style.bias(chosen);
    let shortlist = best(powers.map(|chosen| (estimate(chosen), chosen)).collect(), count.max(SHORTLIST));

    let tried =
        shortlist.iter().map(|&(_, chosen)| (landing.play_out(&plan(chosen), &judge) + style.bias(chosen), chosen));
    let tried = best(tried.collect(), count.max(1));
    tried.into_iter().map(|(value, chosen)| Candidate { picks: chosen.picks(), value }).collect()
}

fn best(mut moves: Vec<(f64, Move)>, count: usize) -> Vec<(f64, Move)> {
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    moves.truncate(count);
    moves
}

/// The solver's playbook.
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
        Move { power: 2, ..Move::flat_out(contact, aim) }.picks()
    })
}

/// A private copy of the rink, in which the opponent stands still.
#[derive(Clone, Copy)]
struct Trial {
    rink: Rink,
    motor: Motor,
}

enum Ending {
    Touched(Body),
    Conceded,
}

impl Trial {
    fn step(&mut self) -> Option<Ending> {
        let wanted = self.motor.drive(&self.rink);
        let contacts = self.rink.step([wanted, Vector::ZERO]);
        if contacts.conceded == Some(0) { Some(Ending::Conceded) } else { contacts.touches[0].map(Ending::Touched) }
    }

    fn play_out(mut self, plan: &Plan, judge: &Judge) -> f64 {
        self.motor.plan = Some(*plan);
        while self.motor.plan.is_some() {
            match self.step() {
                Some(Ending::Conceded) => return CONCEDED - plan.swing.shortfall / 1000.0,
                Some(Ending::Touched(puck)) => {
                    let off_mark = puck.position.distance(plan.contact.puck.position);
                    return judge.scattered(self.rink.puck(), self.rink.tick, scatter(plan.chosen.power))
                        - sloppiness(plan.aim_error(puck), off_mark);
                }
                None => {}
            }
        }
        let conceded = self.rink.flight.stay(self.rink.now(), HORIZON).exit == Exit::Goal;
        (if conceded { CONCEDED } else { WASTED }) - plan.swing.shortfall / 1000.0
    }
}

/// The cost of a hit that is not the one that was chosen.
fn sloppiness(degrees: f64, px: f64) -> f64 {
    (degrees / 30.0 + px / 60.0).min(1.2)
}

/// Values shots by the trouble that they give the opponent.
struct Judge {
    opponent: Vector,
    /// Where the opponent is expected to wait.
    guard: Vector,
    asked: Tick,
}

impl Judge {
    fn estimate(&self, plan: &Plan, mallet: Body, scatter: f64) -> f64 {
        if !plan.is_reachable() {
            // Of the hits that cannot be made, those that bring the mallet nearest the puck may still block it.
            let distance = plan.contact.puck.position.distance(mallet.position);
            return CONCEDED - (plan.swing.shortfall + distance / 10.0) / 100.0;
        }
        let (shot, tick) = (plan.shot(), plan.contact.tick);
        let off_aim = shot.velocity.unit().distance((plan.target - shot.position).unit()).to_degrees();
        self.scattered(shot, tick, scatter) - sloppiness(off_aim, 0.0)
    }

    /// The mean value of a shot over its scatter.
    fn scattered(&self, puck: Body, tick: Tick, scatter: f64) -> f64 {
        let value = |luck: f64| {
            let velocity = puck.velocity.veered(luck * scatter);
            self.shot(Leg::new(Body { velocity, ..puck }, seconds(tick)), tick)
        };
        if scatter == 0.0 { value(0.0) } else { (value(-0.6) + value(0.0) + value(0.6)) / 3.0 }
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
        let landing = crossed + OPPONENT_DELAY;
        let retreat = (self.guard - self.opponent).capped(RETURN_SPEED * seconds(landing - self.asked));
        let opponent = -(self.opponent + retreat);
        let theirs = Menu::of(-flight, crossed, Vector::ZERO);
        // The opponent's easiest contact: the time it has to spare there, and how far it must move.
        let (mut spare, mut moved) = (f64::MIN, 0.0);
        for contact in &theirs.contacts {
            let distance = (contact.puck.position.distance(opponent) - TOUCH).max(0.0);
            let time = seconds(contact.tick) - seconds(landing) - sprint_time(distance);
            if time > spare {
                (spare, moved) = (time, distance);
            }
        }
        let pressure = (1.0 - spare / 0.25).clamp(-0.5, 1.2);
        let run = 0.3 * (moved / 100.0).min(1.0);
        if theirs.stay.exit == Exit::Goal { 0.3 + 1.5 * pressure.max(0.0) + run } else { 0.3 * pressure + run / 3.0 }
    }
}

/// The least time in which a mallet covers `distance` from rest.
fn sprint_time(distance: f64) -> f64 {
    let peak = MALLET_TOP_SPEED.min((2.0 * MALLET_ACCELERATION * distance).sqrt()).max(1.0);
    distance / peak + peak / (2.0 * MALLET_ACCELERATION)
}
