//! The code that moves every player's mallet. It never reacts by itself: it follows a plan, or it waits.

use shotclock_core::Tick;

use super::approach::arrive;
use super::physics::Rink;
use super::plan::{Plan, velocity_to_reach};
use super::table::*;
use super::vector::Vector;

/// The mallet returns to its ready spot at this speed, in px/s.
pub const RETURN_SPEED: f64 = 790.0;

/// A swing carries on for this many ticks after its contact.
const FOLLOW_THROUGH: Tick = 4;

/// What one mallet is trying to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// The mallet waits here when it has no plan.
    pub ready: Vector,
    pub plan: Option<Plan>,
    /// A person is pointing here. The mallet goes there as fast as any mallet may.
    pub pointer: Option<Vector>,
}

impl Motor {
    pub fn waiting_at(ready: Vector) -> Self {
        Self {
            ready,
            plan: None,
            pointer: None,
        }
    }

    /// Returns the velocity to try for in the next tick. `rink` and the result are in the seat's own frame.
    pub fn drive(&mut self, rink: &Rink) -> Vector {
        let mallet = rink.mallets[0];
        let tick = rink.tick;
        if let Some(pointer) = self.pointer {
            return arrive(pointer - mallet.position, 0.0, MALLET_TOP_SPEED);
        }
        self.plan.take_if(|plan| tick >= plan.contact.tick + FOLLOW_THROUGH);
        let Some(plan) = &mut self.plan else {
            return avoid_puck(arrive(self.ready - mallet.position, 0.0, RETURN_SPEED), rink);
        };
        if let Some(approach) = &mut plan.approach {
            if tick < plan.swing_from {
                return avoid_puck(approach.follow(mallet.position), rink);
            }
            if tick == plan.swing_from {
                // The approach may have ended a little off its mark.
                plan.swing = plan.solve_swing(mallet, tick);
            }
        }
        if tick >= plan.contact.tick {
            return mallet.velocity;
        }
        // A mallet that is ahead of its swing may wait, but it never turns back into the puck.
        velocity_to_reach(mallet, plan.swing.spot, plan.contact.tick - tick, plan.power())
            .without(-plan.swing.velocity.unit())
    }
}

/// Keeps a mallet that is not swinging from moving towards a nearby puck.
fn avoid_puck(velocity: Vector, rink: &Rink) -> Vector {
    if velocity == Vector::ZERO {
        return velocity;
    }
    let mallet = rink.mallets[0];
    let offset = rink.puck().position - mallet.position;
    let stopping = mallet.velocity.dot(mallet.velocity) / (2.0 * MALLET_ACCELERATION);
    if offset.is_within(TOUCH + 10.0 + stopping) {
        velocity.without(offset.unit())
    } else {
        velocity
    }
}
