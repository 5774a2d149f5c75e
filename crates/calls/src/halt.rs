//! Stops a run early.

use tokio::sync::watch;

/// Why a run stopped before its last seed. It can be resumed in every case.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    /// The user or the system asked it to.
    #[error("interrupted")]
    Interrupted,
    /// It reached a cap.
    #[error("{why}")]
    Cap {
        /// The flag that sets that cap.
        flag: &'static str,
        /// How the cap stands.
        why: String,
    },
    /// One player cannot be called.
    #[error("player `{name}`: {why}")]
    Player {
        /// Its name.
        name: String,
        /// What its server or its program did.
        why: String,
    },
    /// Something failed that is no player's fault.
    #[error("{0}")]
    Fault(String),
}

impl From<shotclock_record::WriteFailure> for Stop {
    fn from(_: shotclock_record::WriteFailure) -> Self {
        Self::Fault("cannot write the run file".into())
    }
}

impl From<tokio::task::JoinError> for Stop {
    fn from(why: tokio::task::JoinError) -> Self {
        Self::Fault(why.to_string())
    }
}

/// Tells every part of a run to start nothing new. Calls in flight still finish and are stored.
#[derive(Clone, Default)]
pub struct Halt(watch::Sender<Option<Stop>>);

impl Halt {
    /// Stops the run. The first reason that is given stands, and is returned.
    pub fn raise(&self, stop: Stop) -> Stop {
        let mut standing = stop.clone();
        self.0
            .send_modify(|reason| standing = reason.get_or_insert(stop).clone());
        standing
    }

    /// Fails with the reason, if the run has been stopped.
    pub fn check(&self) -> Result<(), Stop> {
        self.0.borrow().clone().map_or(Ok(()), Err)
    }

    /// Waits for `future`, unless the run stops first.
    pub async fn or<T>(&self, future: impl Future<Output = T>) -> Result<T, Stop> {
        let mut reason = self.0.subscribe();
        tokio::select! {
            biased;
            _ = reason.wait_for(Option::is_some) => {}
            value = future => return Ok(value),
        }
        Err(self.raise(Stop::Interrupted))
    }
}
