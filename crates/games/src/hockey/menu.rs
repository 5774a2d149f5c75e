//! What a player may choose, and what each choice means on the table. All in the seat's own frame.

use shotclock_core::{BLANK, Picks, Tick};

use super::flight::{Body, Leg, Stay};
use super::physics::Rink;
use super::table::*;
use super::vector::{Vector, xy};

/// How far a menu looks ahead. A puck that stays longer is lingering.
pub const HORIZON: Tick = 2 * TICK_RATE;

pub const CONTACTS: usize = 8;
pub const SPEEDS: [f64; 5] = [450.0, 600.0, 750.0, 900.0, 1050.0];
pub const POWERS: [f64; 4] = [450.0, 650.0, 850.0, 1050.0];

/// The option ids of the five questions. No id occurs twice, so an id alone names its question.
pub const OPTIONS: [&[&str]; 5] = [
    &["C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8"],
    &["GOAL_LEFT", "GOAL_CENTER", "GOAL_RIGHT", "BANK_LEFT", "BANK_RIGHT", "CLEAR", "AWAY_FROM_OPPONENT"],
    &["STRAIGHT", "CURVE_LEFT", "CURVE_RIGHT"],
    &["S1", "S2", "S3", "S4", "S5"],
    &["P1", "P2", "P3", "P4"],
];

/// Where a mallet may wait between moves. The first is the default.
pub const READY_SPOTS: [(&str, Vector); 5] = [
    ("DEEP_CENTER", xy(0.0, -340.0)),
    ("MID_CENTER", xy(0.0, -280.0)),
    ("FORWARD_CENTER", xy(0.0, -200.0)),
    ("DEEP_LEFT", xy(-60.0, -340.0)),
    ("DEEP_RIGHT", xy(60.0, -340.0)),
];

/// How far off centre a shot at a corner of the goal is aimed.
const CORNER: f64 = 100.0;

const FULL_SCATTER: f64 = 0.2;

pub fn spell(picks: &[u8]) -> Option<String> {
    let ids = OPTIONS.iter().zip(picks).map(|(ids, &pick)| ids.get(usize::from(pick)).copied());
    Some(ids.collect::<Option<Vec<_>>>()?.join("+"))
}

/// The most that a shot at this level of power strays from its aim, as a tangent.
///
/// It makes power a trade, and it keeps two players who aim at the centre from locking into one endless rally.
pub fn scatter(power: u8) -> f64 {
    let effort = POWERS[usize::from(power)] / MALLET_TOP_SPEED;
    FULL_SCATTER * effort * effort * effort
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    GoalLeft,
    GoalCenter,
    GoalRight,
    BankLeft,
    BankRight,
    Clear,
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    Straight,
    CurveLeft,
    CurveRight,
}

/// An answer to the five questions. The numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub contact: u8,
    pub aim: Aim,
    pub path: Path,
    pub speed: u8,
    pub power: u8,
}

/// A moment at which the puck may be met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub tick: Tick,
    pub puck: Body,
}

/// The choices at one moment. It does not depend on when an answer is expected, so every player gets the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Menu {
    pub flight: Leg,
    pub stay: Stay,
    pub contacts: [Contact; CONTACTS],
    opponent: Vector,
}

impl Aim {
    pub const ALL: [Self; 7] =
        [Self::GoalLeft, Self::GoalCenter, Self::GoalRight, Self::BankLeft, Self::BankRight, Self::Clear, Self::Away];
}

impl Path {
    pub const ALL: [Self; 3] = [Self::Straight, Self::CurveLeft, Self::CurveRight];
}

impl Move {
    /// A straight approach at top speed and full power.
    pub const fn flat_out(contact: u8, aim: Aim) -> Self {
        Self { contact, aim, path: Path::Straight, speed: SPEEDS.len() as u8 - 1, power: POWERS.len() as u8 - 1 }
    }

    /// `None` if any question was left blank.
    pub fn from_picks(picks: &[u8]) -> Option<Self> {
        let &[contact, aim, path, speed, power] = picks else { return None };
        let (aim, path) = (*Aim::ALL.get(usize::from(aim))?, *Path::ALL.get(usize::from(path))?);
        (!picks.contains(&BLANK)).then_some(Self { contact, aim, path, speed, power })
    }

    pub fn picks(self) -> Picks {
        vec![self.contact, self.aim as u8, self.path as u8, self.speed, self.power]
    }
}

impl Menu {
    /// `view` is the rink from the chooser's end.
    pub fn new(view: &Rink) -> Self {
        Self::of(view.flight, view.tick, view.mallets[1].position)
    }

    /// The contacts divide the puck's stay into equal parts, to the nearest tick.
    pub fn of(flight: Leg, tick: Tick, opponent: Vector) -> Self {
        let stay = flight.stay(seconds(tick), HORIZON);
        let spacing = stay.seconds / TICK / (CONTACTS + 1) as f64;
        let mut leg = flight;
        let contacts = std::array::from_fn(|index| {
            let tick = tick + (spacing * (index + 1) as f64 + 0.5) as Tick;
            Contact { tick, puck: leg.follow(seconds(tick)) }
        });
        Self { flight, stay, contacts, opponent }
    }

    /// The point that the puck should set off towards.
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
