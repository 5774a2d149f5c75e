//! Waits that are finer than the runtime's, which rounds up to a millisecond.

use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use tokio::sync::oneshot;

/// Serves waits in the order asked. With one latency for all, that is the order in which they end.
pub(crate) struct Timer(mpsc::Sender<Wait>);

struct Wait {
    until: Instant,
    wake: oneshot::Sender<()>,
}

impl Timer {
    pub fn start() -> Self {
        let (sender, waits) = mpsc::channel::<Wait>();
        thread::spawn(move || {
            for wait in waits {
                thread::sleep(wait.until.saturating_duration_since(Instant::now()));
                let _ = wait.wake.send(());
            }
        });
        Self(sender)
    }

    pub async fn wait_until(&self, until: Instant) {
        let (wake, woken) = oneshot::channel();
        if until > Instant::now() && self.0.send(Wait { until, wake }).is_ok() {
            let _ = woken.await;
        }
    }
}
