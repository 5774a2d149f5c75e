//! What a player may choose, and what each choice means on the table. Positions are in the seat's own frame.

use shotclock_core::{BLANK, Picks, Rng, Tick};

use super::flight::{Body, Leg, Stay};
use super::physics::Rink;
use super::table::*;
use super::vector::{Vector, xy};

/// A menu looks this many ticks ahead. A puck that stays in a half for longer is lingering.
pub const HORIZON: Tick = 2 * TICK_RATE;

/// A menu offers this many moments at which to hit the puck.
pub const CONTACTS: usize = 8;
/// The mallet may travel to its wind-up spot at these speeds, in px/s.
pub const SPEEDS: [f64; 5] = [450.0, 600.0, 750.0, 900.0, 1050.0];
/// The mallet may swing at these top speeds, in px/s.
pub const POWERS: [f64; 4] = [450.0, 650.0, 850.0, 1050.0];

/// The ids of the five questions.
pub const QUESTIONS: [&str; 5] = ["contact", "aim", "path", "speed", "power"];

/// The option ids of the five questions. No id occurs twice, so an id alone identifies its question.
pub const OPTIONS: [&[&str]; 5] = [
    &["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8"],
    &[
        "GOAL_LEFT",
        "GOAL_CENTER",
        "GOAL_RIGHT",
        "BANK_LEFT",
        "BANK_RIGHT",
        "CLEAR",
        "AWAY_FROM_OPPONENT",
    ],
    &["STRAIGHT", "CURVE_LEFT", "CURVE_RIGHT"],
    &["S1", "S2", "S3", "S4", "S5"],
    &["P1", "P2", "P3", "P4"],
];

/// Where a mallet may wait between moves. The first is the default.
pub const READY_SPOTS: [Vector; 5] = [
    xy(0.0, -340.0),
    xy(0.0, -280.0),
    xy(0.0, -200.0),
    xy(-60.0, -340.0),
    xy(60.0, -340.0),
];
/// The option ids of the [`READY_SPOTS`].
pub const READY_IDS: [&str; 5] = ["DEEP_CENTER", "MID_CENTER", "FORWARD_CENTER", "DEEP_LEFT", "DEEP_RIGHT"];

/// A shot at a corner of the goal is aimed this many px off centre.
const CORNER: f64 = 100.0;

/// The [`scatter`] at the mallet's top speed.
const FULL_SCATTER: f64 = 0.2;

/// Writes a move as its option ids joined by `+`, or returns `None` if a pick is out of range.
pub fn spell(picks: &[u8]) -> Option<String> {
    let ids = OPTIONS
        .iter()
        .zip(picks)
        .map(|(ids, &pick)| ids.get(usize::from(pick)).copied());
    Some(ids.collect::<Option<Vec<_>>>()?.join("+"))
}

/// Returns the most that a shot at this level of power strays from its aim, as the tangent of the angle.
///
/// It makes power cost accuracy, and it keeps two players who aim at the centre out of an endless rally.
pub fn scatter(power: u8) -> f64 {
    let effort = POWERS[usize::from(power)] / MALLET_TOP_SPEED;
    FULL_SCATTER * effort * effort * effort
}

/// Returns where within its [`scatter`] a shot that is planned on this tick falls, from -1 to 1.
pub fn luck(scatter_rng: Rng, tick: Tick) -> f64 {
    scatter_rng.branch(tick.into()).between(-1.0, 1.0)
}

/// Where to send the puck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    GoalLeft,
    GoalCenter,
    GoalRight,
    /// The shot goes off the left wall at the goal.
    BankLeft,
    /// The shot goes off the right wall at the goal.
    BankRight,
    /// The shot goes to a side wall near the far end, away from the opponent.
    Clear,
    /// The shot goes to the corner of the goal that is further from the opponent.
    Away,
}

/// How the mallet travels to its wind-up spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    Straight,
    CurveLeft,
    CurveRight,
}

/// An answer to the five questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// An index into [`Menu::contacts`].
    pub contact: u8,
    pub aim: Aim,
    pub path: Path,
    /// An index into [`SPEEDS`].
    pub speed: u8,
    /// An index into [`POWERS`].
    pub power: u8,
}

/// A moment at which the mallet may meet the puck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub tick: Tick,
    pub puck: Body,
}

/// The choices at one moment. They do not depend on when the answer is expected, so every player gets the same ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Menu {
    /// The puck is on this run.
    pub flight: Leg,
    /// What the puck will do if it is left alone.
    pub stay: Stay,
    /// The player chooses one of these moments.
    pub contacts: [Contact; CONTACTS],
    opponent: Vector,
}

impl Aim {
    /// Lists the aims in the order of their option ids.
    pub const ALL: [Self; 7] = [
        Self::GoalLeft,
        Self::GoalCenter,
        Self::GoalRight,
        Self::BankLeft,
        Self::BankRight,
        Self::Clear,
        Self::Away,
    ];
}

impl Path {
    /// Lists the paths in the order of their option ids.
    pub const ALL: [Self; 3] = [Self::Straight, Self::CurveLeft, Self::CurveRight];
}

impl Move {
    /// Makes a move with a straight path, at top speed and full power.
    pub const fn at_full_power(contact: u8, aim: Aim) -> Self {
        Self {
            contact,
            aim,
            path: Path::Straight,
            speed: SPEEDS.len() as u8 - 1,
            power: POWERS.len() as u8 - 1,
        }
    }

    /// Reads a move, or returns `None` if any question was left blank.
    pub fn from_picks(picks: &[u8]) -> Option<Self> {
        let &[contact, aim, path, speed, power] = picks else {
            return None;
        };
        let aim = *Aim::ALL.get(usize::from(aim))?;
        let path = *Path::ALL.get(usize::from(path))?;
        (!picks.contains(&BLANK)).then_some(Self {
            contact,
            aim,
            path,
            speed,
            power,
        })
    }

    pub fn picks(self) -> Picks {
        vec![self.contact, self.aim as u8, self.path as u8, self.speed, self.power]
    }
}

impl Menu {
    /// Makes the menu for a rink that is seen from the chooser's end.
    pub fn new(rink: &Rink) -> Self {
        Self::of(rink.flight, rink.tick, rink.mallets[1].position)
    }

    /// Makes the menu for a puck's flight. The contacts divide its stay into equal parts, to the nearest tick.
    pub fn of(flight: Leg, tick: Tick, opponent: Vector) -> Self {
        let stay = flight.stay(seconds(tick), HORIZON);
        let spacing = stay.seconds / TICK / (CONTACTS + 1) as f64;
        let mut leg = flight;
        let contacts = std::array::from_fn(|index| {
            let tick = tick + (spacing * (index + 1) as f64 + 0.5) as Tick;
            Contact {
                tick,
                puck: leg.follow(seconds(tick)),
            }
        });
        Self {
            flight,
            stay,
            contacts,
            opponent,
        }
    }

    /// Returns the point that the puck should set off towards.
    pub fn target(&self, aim: Aim) -> Vector {
        // The goal's image in a side wall lies a little further out than a mirror's, since a bounce flattens the angle.
        let bank = PUCK_LIMIT.x * (1.0 + WALL_SLIDE / WALL_BOUNCE);
        let open_side = if self.opponent.x > 0.0 { -1.0 } else { 1.0 };
        match aim {
            Aim::GoalLeft => xy(-CORNER, HALF_LENGTH),
            Aim::GoalCenter => xy(0.0, HALF_LENGTH),
            Aim::GoalRight => xy(CORNER, HALF_LENGTH),
            Aim::BankLeft => xy(-bank, HALF_LENGTH),
            Aim::BankRight => xy(bank, HALF_LENGTH),
            Aim::Clear => xy(open_side * HALF_WIDTH, HALF_LENGTH - 135.0),
            Aim::Away => xy(open_side * CORNER, HALF_LENGTH),
        }
    }
}
