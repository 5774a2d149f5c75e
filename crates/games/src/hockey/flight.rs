//! The puck's free flight, in closed form. The physics, the ask's forecast and the solver all use this code.

use std::ops::Neg;

use shotclock_core::Tick;

use super::table::*;
use super::vector::{Vector, xy};

/// In `t` seconds the puck goes as far as its launch velocity would take it in `t / (1 + DRAG t)` seconds. That makes
/// it 0.6% slower each second.
const DRAG: f64 = 0.003;

/// The puck or a mallet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    pub position: Vector,
    pub velocity: Vector,
}

/// A straight run of the puck, up to the next thing that it meets other than a mallet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    /// The puck at the start of the run.
    pub launch: Body,
    /// The run starts at this time, in seconds.
    pub start: f64,
    /// The run ends at this time, which is infinite if the puck meets nothing.
    pub end: f64,
    pub obstacle: Obstacle,
}

/// What ends a straight run of the puck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    SideWall,
    EndWall,
    /// The puck meets the goal post that has this centre.
    Post(Vector),
    GoalLine,
}

/// What the puck will do in the near half, which is the one at negative y, if no mallet touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stay {
    pub seconds: f64,
    pub exit: Exit,
}

/// How the puck's stay in a half ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Goal,
    /// It crosses to the other half.
    CentreLine,
    /// It is still there when the forecast ends.
    Lingers,
}

impl Body {
    pub const fn at_rest(position: Vector) -> Self {
        Self {
            position,
            velocity: Vector::ZERO,
        }
    }
}

impl Leg {
    /// Starts a run at a time in seconds.
    pub fn new(launch: Body, start: f64) -> Self {
        let (travel, obstacle) = first_obstacle(launch);
        Self {
            launch,
            start,
            end: start + duration(travel),
            obstacle,
        }
    }

    /// Returns the puck at a time within this leg.
    pub fn at(&self, time: f64) -> Body {
        let elapsed = time - self.start;
        let slowing = 1.0 / (1.0 + DRAG * elapsed);
        let Body { position, velocity } = self.launch;
        Body {
            position: position + velocity * (elapsed * slowing),
            velocity: velocity * (slowing * slowing),
        }
    }

    /// Returns the leg after the bounce that ends this one, or `None` if this one ends in a goal.
    pub fn next(&self) -> Option<Self> {
        let Body { position, velocity } = self.at(self.end);
        let normal = match self.obstacle {
            Obstacle::SideWall => xy(1.0, 0.0),
            Obstacle::EndWall => xy(0.0, 1.0),
            Obstacle::Post(centre) => (position - centre).unit(),
            Obstacle::GoalLine => return None,
        };
        let across = normal * velocity.dot(normal);
        let velocity = (velocity - across) * WALL_SLIDE - across * WALL_BOUNCE;
        Some(Self::new(Body { position, velocity }, self.end))
    }

    /// Moves on to the leg that contains `time`, and returns the puck at that time. A puck that has scored stays on the
    /// goal line.
    pub fn follow(&mut self, time: f64) -> Body {
        while self.end < time {
            let Some(next) = self.next() else {
                return self.at(self.end);
            };
            *self = next;
        }
        self.at(time)
    }

    /// Returns the time at which this leg crosses the centre line, if it does.
    pub fn crossing(&self) -> Option<f64> {
        let Body { position, velocity } = self.launch;
        let time = (position.y * velocity.y < 0.0).then(|| self.start + duration(-position.y / velocity.y));
        time.filter(|&time| time <= self.end && time.is_finite())
    }

    /// Forecasts the puck's stay in the near half, looking at most `horizon` ticks on from `now`.
    pub fn stay(mut self, now: f64, horizon: Tick) -> Stay {
        let horizon = seconds(horizon);
        loop {
            let (time, exit) = match self.crossing().filter(|_| self.launch.velocity.y > 0.0) {
                Some(time) => (time, Some(Exit::CentreLine)),
                None => (self.end, (self.obstacle == Obstacle::GoalLine).then_some(Exit::Goal)),
            };
            if time - now > horizon {
                return Stay {
                    seconds: horizon,
                    exit: Exit::Lingers,
                };
            }
            if let Some(exit) = exit {
                return Stay {
                    seconds: (time - now).max(0.0),
                    exit,
                };
            }
            self = self.next().unwrap_or(self);
        }
    }
}

/// Returns the time in which the puck goes as far as it would in `travel` seconds without drag.
fn duration(travel: f64) -> f64 {
    if DRAG * travel < 1.0 {
        travel / (1.0 - DRAG * travel)
    } else {
        f64::INFINITY
    }
}

/// What the puck meets first, after the seconds that it would take without drag.
fn first_obstacle(Body { position, velocity }: Body) -> (f64, Obstacle) {
    let until = |limit: f64, from: f64, speed: f64| {
        if speed.abs() < 1e-9 {
            f64::INFINITY
        } else {
            ((limit.copysign(speed) - from) / speed).max(0.0)
        }
    };
    let side = until(PUCK_LIMIT.x, position.x, velocity.x);
    let end = until(PUCK_LIMIT.y, position.y, velocity.y);
    let (mut travel, mut obstacle) = if side <= end {
        (side, Obstacle::SideWall)
    } else if (position.x + velocity.x * end).abs() >= POST.x {
        (end, Obstacle::EndWall)
    } else {
        (until(HALF_LENGTH, position.y, velocity.y), Obstacle::GoalLine)
    };
    // Only a puck that starts in a goal mouth, or is bound for one, can meet a post.
    if obstacle == Obstacle::GoalLine || position.y.abs() >= PUCK_LIMIT.y {
        for centre in [POST, -POST, xy(-POST.x, POST.y), xy(POST.x, -POST.y)] {
            if let Some(to_post) = (position - centre).time_to_range(velocity, PUCK_RADIUS + POST_RADIUS)
                && to_post < travel
            {
                (travel, obstacle) = (to_post, Obstacle::Post(centre));
            }
        }
    }
    (travel, obstacle)
}

impl Neg for Body {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            position: -self.position,
            velocity: -self.velocity,
        }
    }
}

impl Neg for Leg {
    type Output = Self;

    fn neg(self) -> Self {
        let obstacle = match self.obstacle {
            Obstacle::Post(centre) => Obstacle::Post(-centre),
            other => other,
        };
        Self {
            launch: -self.launch,
            obstacle,
            ..self
        }
    }
}
