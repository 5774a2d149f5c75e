//! Turns Ctrl-C, a closed terminal and a request to end into an orderly stop.

use shotclock_calls::{Halt, Stop};

use crate::terminal::say;

/// A halt that any of those signals raises, so that calls in flight finish and are stored.
///
/// Only a second Ctrl-C ends the process at once. A closing terminal sends more than one hang-up, and a job scheduler
/// may repeat its request, and neither means that anyone is impatient.
pub fn halt_on_signals() -> Halt {
    let halt = Halt::default();
    let raised = halt.clone();
    let mut was_pressed = false;
    listen(move |is_ctrl_c| {
        if is_ctrl_c && std::mem::replace(&mut was_pressed, true) {
            std::process::exit(1);
        }
        raised.raise(Stop::Interrupted);
        say(match is_ctrl_c {
            true => "Stopping once any calls in flight have finished. Press Ctrl-C again to stop now.",
            false => "Stopping once any calls in flight have finished.",
        });
    });
    halt
}

/// Without a handler, a signal ends the process at once, which a run also survives.
#[cfg(unix)]
fn listen(mut on_signal: impl FnMut(bool) + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let wanted = [SIGINT, SIGTERM]
        .into_iter()
        .chain((!hang_ups_are_ignored()).then_some(SIGHUP));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
        std::thread::spawn(move || signals.forever().for_each(|signal| on_signal(signal == SIGINT)));
    }
}

#[cfg(not(unix))]
fn listen(mut on_signal: impl FnMut(bool) + Send + 'static) {
    let _ = ctrlc::set_handler(move || on_signal(true));
}

/// Whether the process was started to outlive its terminal, as `nohup` does.
#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "no safe wrapper reads a signal's disposition without changing it"
)]
fn hang_ups_are_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}
