//! A player's standing instructions: a move for each of 20 situations, and where to wait.

use shotclock_core::{Channel, Picks, unknown};
use shotclock_wording::{Message, message};

use super::flight::{Body, Exit, Obstacle};
use super::menu::{Aim, Menu, Move, OPTIONS, READY_IDS, READY_SPOTS};
use super::table::*;
use super::vector::Vector;

/// A puck is fast from this speed up, in px/s.
const FAST: f64 = 900.0;
/// A puck counts as stopped below this speed, in px/s.
const STOPPED: f64 = 80.0;
/// The centre lane reaches this far to each side.
const LANE: f64 = 100.0;
/// Beyond this a puck is by the end wall.
const DEEP: f64 = -280.0;
/// Beyond this a puck is by a side wall.
const WIDE: f64 = 150.0;

#[derive(Clone, Copy, Debug)]
pub struct SituationRow {
    pub situation: Situation,
    pub id: &'static str,
    pub text: &'static str,
}

/// Declares each situation together with its id and its words, so that the enum can index the rows.
macro_rules! situations {
    ($($name:ident: $id:literal, $text:literal;)*) => {
        /// A kind of position that a playbook has a row for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Situation { $($name),* }

        /// The rows of a playbook, in order. The first that fits a position applies.
        pub const SITUATIONS: [SituationRow; 20] = [$(SituationRow { situation: $name, id: $id, text: $text }),*];
    };
}

situations! {
    ThreatFast: "THREAT_FAST", "An incoming puck will enter your goal, at 900 px/s or more.";
    ThreatSlow: "THREAT_SLOW", "An incoming puck will enter your goal, under 900 px/s.";
    BankFromLeft: "BANK_FROM_LEFT", "An incoming puck, off target, will first hit the left wall.";
    BankFromRight: "BANK_FROM_RIGHT", "An incoming puck, off target, will first hit the right wall.";
    FastLeft: "FAST_LEFT", "A puck comes in on the left, off target, at 900 px/s or more.";
    FastCenter: "FAST_CENTER", "A puck comes in down the middle, off target, at 900 px/s or more.";
    FastRight: "FAST_RIGHT", "A puck comes in on the right, off target, at 900 px/s or more.";
    SlowLeft: "SLOW_LEFT", "A puck comes in on the left, off target, under 900 px/s.";
    SlowCenter: "SLOW_CENTER", "A puck comes in down the middle, off target, under 900 px/s.";
    SlowRight: "SLOW_RIGHT", "A puck comes in on the right, off target, under 900 px/s.";
    RollingToGoal: "ROLLING_TO_GOAL", "A lingering puck will enter your goal.";
    NearGoal: "NEAR_GOAL", "A puck lingers in front of your goal.";
    CornerLeft: "CORNER_LEFT", "A puck lingers in your left corner.";
    CornerRight: "CORNER_RIGHT", "A puck lingers in your right corner.";
    StoppedLeft: "STOPPED_LEFT", "A puck lingers on the left, under 80 px/s.";
    StoppedCenter: "STOPPED_CENTER", "A puck lingers in the middle, under 80 px/s.";
    StoppedRight: "STOPPED_RIGHT", "A puck lingers on the right, under 80 px/s.";
    ShuttleLeft: "WALL_SHUTTLE_LEFT", "A lingering puck runs along the left wall.";
    ShuttleRight: "WALL_SHUTTLE_RIGHT", "A lingering puck runs along the right wall.";
    MovingOpen: "MOVING_OPEN", "A lingering puck moves across open table.";
}

use Situation::*;

impl Situation {
    /// Classifies a puck that has just crossed the centre line.
    pub fn incoming(menu: &Menu, puck: Body) -> Self {
        let fast = !puck.velocity.is_within(FAST);
        match (menu.stay.exit, menu.flight.obstacle) {
            (Exit::Goal, _) if fast => ThreatFast,
            (Exit::Goal, _) => ThreatSlow,
            (_, Obstacle::SideWall) if puck.velocity.x < 0.0 => BankFromLeft,
            (_, Obstacle::SideWall) => BankFromRight,
            _ if fast => by_lane(puck, LANE, [FastLeft, FastCenter, FastRight]),
            _ => by_lane(puck, LANE, [SlowLeft, SlowCenter, SlowRight]),
        }
    }

    /// Classifies a puck that has stayed in the half.
    pub fn lingering(menu: &Menu, puck: Body) -> Self {
        if menu.stay.exit == Exit::Goal {
            RollingToGoal
        } else if puck.position.y < DEEP {
            by_lane(puck, HALF_MOUTH, [CornerLeft, NearGoal, CornerRight])
        } else if puck.velocity.is_within(STOPPED) {
            by_lane(puck, LANE, [StoppedLeft, StoppedCenter, StoppedRight])
        } else if puck.velocity.y.abs() > puck.velocity.x.abs() {
            by_lane(puck, WIDE, [ShuttleLeft, MovingOpen, ShuttleRight])
        } else {
            MovingOpen
        }
    }
}

fn by_lane(puck: Body, half_width: f64, [left, centre, right]: [Situation; 3]) -> Situation {
    match puck.position.x {
        x if x < -half_width => left,
        x if x > half_width => right,
        _ => centre,
    }
}

/// A move, or none, for each situation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playbook([Option<Move>; SITUATIONS.len()]);

impl Playbook {
    /// Takes the complete rows of an answer on the plan channel, and returns its ready spot if it has one.
    pub fn revise(&mut self, picks: &[u8]) -> Option<Vector> {
        for (row, given) in self.0.iter_mut().zip(picks[1..].chunks(OPTIONS.len())) {
            *row = Move::from_picks(given).or(*row);
        }
        READY_SPOTS.get(usize::from(picks[0])).copied()
    }

    /// Makes the answer on the plan channel that waits at the spot `ready`, and plays `move_for` each situation.
    pub fn picks(ready: u8, move_for: impl Fn(Situation) -> Picks) -> Picks {
        std::iter::once(ready)
            .chain(SITUATIONS.iter().flat_map(|row| move_for(row.situation)))
            .collect()
    }

    /// Returns the move for a situation, if the player gave one.
    pub fn get(&self, situation: Situation) -> Option<Move> {
        self.0[situation as usize]
    }

    /// Counts the situations that have a move.
    pub fn rows(&self) -> u32 {
        self.0.iter().flatten().count() as u32
    }
}

/// Returns what `fixed` answers: a shot at the centre of the goal at full power, except as changed by the option ids in
/// `answer`, which are joined by `+`.
pub fn constant(answer: Option<&str>, channel: Channel) -> Result<Picks, Message> {
    let questions: Vec<&[&str]> = OPTIONS.into_iter().chain([&READY_IDS[..]]).collect();
    let mut picks = Move::at_full_power(5, Aim::GoalCenter).picks();
    picks.push(0);
    let mut given = vec![None; questions.len()];
    for id in answer.into_iter().flat_map(|answer| answer.split('+')).map(str::trim) {
        let found = questions
            .iter()
            .enumerate()
            .find_map(|(question, ids)| Some((question, ids.iter().position(|known| known.eq_ignore_ascii_case(id))?)));
        let (question, value) = found.ok_or_else(|| unknown("hockey option", id, questions.concat()))?;
        if let Some(earlier) = given[question].replace(id) {
            return Err(message!("hockey-answered-twice", earlier, id));
        }
        picks[question] = value as u8;
    }
    let (row, ready) = picks.split_at(OPTIONS.len());
    Ok(match channel {
        Channel::Move => row.to_vec(),
        Channel::Plan => Playbook::picks(ready[0], |_| row.to_vec()),
    })
}
