//! Waits that are finer than the runtime's, which rounds up to a millisecond.

use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use tokio::sync::oneshot;

/// Serves waits in the order asked. With one latency for all, that is the order in which they end.
pub(crate) struct Timer(mpsc::Sender<(Instant, oneshot::Sender<()>)>);

impl Timer {
    pub fn start() -> Self {
        let (sender, waits) = mpsc::channel::<(Instant, oneshot::Sender<()>)>();
        thread::spawn(move || {
            for (until, wake) in waits {
                thread::sleep(until.saturating_duration_since(Instant::now()));
                let _ = wake.send(());
            }
        });
        Self(sender)
    }

    pub async fn wait_until(&self, until: Instant) {
        let (wake, woken) = oneshot::channel();
        if until > Instant::now() && self.0.send((until, wake)).is_ok() {
            let _ = woken.await;
        }
    }
}
