//! The one motor that moves every player's mallet. It has no reflexes: it follows a plan, or waits.

use shotclock_core::Tick;

use super::approach::arrive;
use super::physics::Rink;
use super::plan::{Plan, rendezvous};
use super::table::*;
use super::vector::Vector;

/// The speed of the way back to the ready spot.
pub const RETURN_SPEED: f64 = 790.0;

/// How long a swing carries on past its contact.
const FOLLOW_THROUGH: Tick = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    pub ready: Vector,
    pub plan: Option<Plan>,
    /// Where a person points. The mallet makes for it as fast as any mallet may.
    pub pointer: Option<Vector>,
}

impl Motor {
    /// The velocity to try for in the next tick. `view` and the result are in the seat's own frame.
    pub fn drive(&mut self, view: &Rink) -> Vector {
        let (mallet, tick) = (view.mallets[0], view.tick);
        if let Some(pointer) = self.pointer {
            return arrive(pointer - mallet.position, 0.0, MALLET_TOP_SPEED);
        }
        self.plan.take_if(|plan| tick >= plan.contact.tick + FOLLOW_THROUGH);
        let Some(plan) = &mut self.plan else {
            return spare_the_puck(arrive(self.ready - mallet.position, 0.0, RETURN_SPEED), view);
        };
        if let Some(approach) = &mut plan.approach {
            if tick < plan.swing_from {
                return spare_the_puck(approach.follow(mallet.position), view);
            }
            if tick == plan.swing_from {
                // The approach may have ended a little off its mark.
                plan.swing = plan.solve_swing(mallet, tick);
            }
        }
        if tick >= plan.contact.tick {
            return mallet.velocity;
        }
        // No reversal: a mallet that is ahead of its swing may wait, but never turns back into the puck.
        rendezvous(mallet, plan.swing.spot, plan.contact.tick - tick, plan.power()).without(-plan.swing.velocity.unit())
    }
}

/// Outside a swing, a mallet near the puck does not move towards it.
fn spare_the_puck(velocity: Vector, view: &Rink) -> Vector {
    if velocity == Vector::ZERO {
        return velocity;
    }
    let mallet = view.mallets[0];
    let offset = view.puck().position - mallet.position;
    let stopping = mallet.velocity.dot(mallet.velocity) / (2.0 * MALLET_ACCELERATION);
    if offset.is_within(TOUCH + 10.0 + stopping) { velocity.without(offset.unit()) } else { velocity }
}
