//! Limits how many calls one server has in flight.

use std::sync::Mutex;

use tokio::sync::Semaphore;

/// Bounds the calls in flight to one provider. The bound halves when it throttles, and climbs back as calls succeed.
pub(crate) struct Gate {
    pub ceiling: usize,
    permits: Semaphore,
    state: Mutex<State>,
}

struct State {
    limit: f64,
    /// Permits in existence, free or held. It follows `limit` as they are handed back.
    issued: usize,
    in_flight: usize,
    cuts: u64,
}

pub(crate) struct Permit<'a> {
    gate: &'a Gate,
    cuts_before: u64,
    /// Calls in flight as this one entered, itself included.
    pub in_flight: usize,
}

impl Gate {
    pub fn new(ceiling: usize) -> Self {
        let state = State {
            limit: ceiling as f64,
            issued: ceiling,
            in_flight: 0,
            cuts: 0,
        };
        Self {
            ceiling,
            permits: Semaphore::new(ceiling),
            state: Mutex::new(state),
        }
    }

    /// Waits its turn, first come first served.
    pub async fn enter(&self) -> Permit<'_> {
        let permit = self.permits.acquire().await;
        permit.expect("the semaphore is never closed").forget();
        let mut state = self.state.lock().unwrap();
        state.in_flight += 1;
        Permit {
            gate: self,
            cuts_before: state.cuts,
            in_flight: state.in_flight,
        }
    }
}

impl Permit<'_> {
    pub fn succeeded(self) {
        let mut state = self.gate.state.lock().unwrap();
        state.limit = (state.limit + 1.0 / state.limit).min(self.gate.ceiling as f64);
    }

    /// A burst of refusals is one signal: only a call sent since the last cut can cause another.
    pub fn throttled(self) {
        let mut state = self.gate.state.lock().unwrap();
        if state.cuts == self.cuts_before {
            state.limit = (state.limit.min(self.in_flight.max(state.in_flight) as f64) / 2.0).max(1.0);
            state.cuts += 1;
        }
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let mut state = self.gate.state.lock().unwrap();
        state.in_flight -= 1;
        let others = state.issued - 1;
        let wanted = state.limit as usize;
        state.issued = if wanted > others {
            self.gate.permits.add_permits(wanted - others);
            wanted
        } else {
            others - self.gate.permits.forget_permits(others - wanted)
        };
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn fill(gate: &Gate) -> Vec<Permit<'_>> {
        std::iter::from_fn(|| gate.enter().now_or_never()).collect()
    }

    #[test]
    fn a_burst_of_throttling_halves_the_bound_once_and_success_restores_it() {
        let gate = Gate::new(8);
        let burst = fill(&gate);
        assert_eq!(burst.len(), 8);
        burst.into_iter().for_each(Permit::throttled);
        assert_eq!(fill(&gate).len(), 4);
        (0..20).for_each(|_| fill(&gate).into_iter().for_each(Permit::succeeded));
        assert_eq!(fill(&gate).len(), 8);
    }
}
