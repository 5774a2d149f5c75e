//! Stops a run early.

use shotclock_wording::{Message, message};
use tokio::sync::watch;

/// Why a run stopped before its last seed. It can be resumed in every case.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message())]
pub enum Stop {
    /// The user or the system asked it to.
    Interrupted,
    /// The cap that `flag` sets is in the way.
    Cap { flag: &'static str, why: Message },
    /// One player cannot be called.
    Player { name: String, why: Message },
    /// Something failed that is no player's fault.
    Fault(Message),
}

impl Stop {
    pub fn message(&self) -> Message {
        match self {
            Self::Interrupted => message!("stop-interrupted"),
            Self::Player { name, why } => message!("player-error", name, why = why.clone()),
            Self::Cap { why, .. } | Self::Fault(why) => why.clone(),
        }
    }
}

impl From<shotclock_record::WriteFailure> for Stop {
    fn from(_: shotclock_record::WriteFailure) -> Self {
        Self::Fault(message!("stop-cannot-write"))
    }
}

impl From<tokio::task::JoinError> for Stop {
    fn from(why: tokio::task::JoinError) -> Self {
        Self::Fault(Message::verbatim(why.to_string()))
    }
}

/// Tells every part of a run to start nothing new. Calls in flight still finish and are stored.
#[derive(Clone, Default)]
pub struct Halt(watch::Sender<Option<Stop>>);

impl Halt {
    /// Stops the run. The first reason that is given stands, and is returned.
    pub fn raise(&self, stop: Stop) -> Stop {
        self.0.send_modify(|reason| _ = reason.get_or_insert(stop));
        self.check().expect_err("a stop is never taken back")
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
