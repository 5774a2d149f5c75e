use tokio::sync::watch;

/// Why a run stopped before its last seed. It can be resumed in every case.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    /// The flag that sets the cap, and how the cap stands.
    #[error("{why}")]
    Cap { flag: &'static str, why: String },
    #[error("{0}")]
    Fault(String),
}

/// Tells every part of a run to start nothing new. Calls in flight still finish and are stored.
#[derive(Clone, Default)]
pub struct Halt(watch::Sender<Option<Stop>>);

impl Halt {
    /// Stops the run. The first reason given is the one that stands, and is returned.
    pub fn raise(&self, stop: Stop) -> Stop {
        let mut standing = stop.clone();
        self.0.send_modify(|reason| standing = reason.get_or_insert(stop).clone());
        standing
    }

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
