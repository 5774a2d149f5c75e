//! When an answer lands.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::decisions::cue::{Channel, Cue, Tick};
use crate::decisions::input::Reply;

/// A tick such as a thirtieth of a second has no exact length, so a wait within this share of whole ticks is whole.
const ROUNDING_ERROR: f64 = 1e-12;

/// How a game's ticks relate to time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tempo {
    /// The world moves at this many ticks a second.
    RealTime(f64),
    /// One tick is one turn. An answer lands within its turn, or is late if the clock runs past this limit.
    Turns(Duration),
}

/// How a player's latency affects the tick on which its answer lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum ClockKind {
    /// Every answer lands after the same think time, so only judgement counts.
    Paused,
    /// An answer lands after its own latency, so judgement and speed both count.
    Charged,
    /// The world runs on the wall clock, and an answer lands when it arrives.
    Live,
}

impl ClockKind {
    pub const ALL: [Self; 3] = [Self::Paused, Self::Charged, Self::Live];

    /// Returns the name that commands and files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Paused => "paused",
            Self::Charged => "charged",
            Self::Live => "live",
        }
    }
}

/// The rule that decides the tick on which an answer lands. It decides nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// Whether latency counts.
    pub kind: ClockKind,
    /// Under the paused clock, every answer lands after this long.
    pub think_time: Duration,
    /// Any slower answer is late.
    pub deadline: Option<Duration>,
    /// This many seconds of game time pass in one second of thinking.
    pub pace: f64,
}

/// When a reply lands, and what it counts as.
#[derive(Clone, Debug, PartialEq)]
pub struct Landing {
    /// The reply lands this many ticks after its ask opened.
    pub delay: Tick,
    /// The reply, which has become a failure if it was too slow.
    pub reply: Reply,
}

/// An answer that takes exactly as long as the deadline is in time.
pub fn is_late(latency: Duration, deadline: Option<Duration>) -> bool {
    deadline.is_some_and(|deadline| latency > deadline)
}

impl Clock {
    /// A clock with no deadline, at the normal pace.
    pub fn new(kind: ClockKind, think_time: Duration) -> Self {
        Self {
            kind,
            think_time,
            deadline: None,
            pace: 1.0,
        }
    }

    /// Returns the cue for an answer that is expected to take this long.
    pub fn cue_after(&self, tempo: Tempo, cue: &Cue, latency: Duration) -> Cue {
        let delay = if cue.is_timed() { self.delay(tempo, latency) } else { 0 };
        Cue { delay, ..*cue }
    }

    /// Returns the ticks between an ask and the landing of a reply that took `latency`. The wait ends at the deadline.
    pub fn delay(&self, tempo: Tempo, latency: Duration) -> Tick {
        let Tempo::RealTime(rate) = tempo else { return 0 };
        let wait = match self.kind {
            ClockKind::Paused => self.think_time,
            ClockKind::Charged | ClockKind::Live => self.deadline.map_or(latency, |deadline| latency.min(deadline)),
        };
        let ticks = self.game_nanos(wait) as f64 * rate / 1e9;
        (ticks * (1.0 - ROUNDING_ERROR)).ceil() as Tick
    }

    /// Returns whether a reply that took `latency` is late, whatever happens in the game.
    pub fn is_late(&self, tempo: Tempo, latency: Duration) -> bool {
        let outlasts_turn = match tempo {
            Tempo::Turns(limit) => self.kind != ClockKind::Paused && self.game_nanos(latency) > limit.as_nanos(),
            Tempo::RealTime(_) => false,
        };
        outlasts_turn || is_late(latency, self.deadline)
    }

    /// The longest that a move may take without being late.
    pub fn time_allowed(&self, tempo: Tempo) -> Option<Duration> {
        let turn = match tempo {
            Tempo::Turns(limit) if self.kind != ClockKind::Paused => Some(limit.as_micros() as f64 / self.pace),
            _ => None,
        };
        turn.map(|micros| Duration::from_micros(micros as u64))
            .into_iter()
            .chain(self.deadline)
            .min()
    }

    /// Decides when a reply lands, and whether it is late.
    pub fn landing(&self, tempo: Tempo, cue: &Cue, reply: Reply) -> Landing {
        if !cue.is_timed() {
            return Landing { delay: 0, reply };
        }
        // A plan is still useful when it is slow, so the deadline does not apply to it.
        let clock = if cue.channel == Channel::Plan {
            &Self {
                deadline: None,
                ..*self
            }
        } else {
            self
        };
        let input = if clock.is_late(tempo, reply.latency) {
            reply.input.overdue()
        } else {
            reply.input
        };
        Landing {
            delay: clock.delay(tempo, reply.latency),
            reply: Reply { input, ..reply },
        }
    }

    /// Rounded to whole nanoseconds, so that a pace such as 0.1 cannot tip an exact tick over into the next.
    fn game_nanos(&self, wait: Duration) -> u128 {
        (wait.as_nanos() as f64 * self.pace + 0.5) as u128
    }
}

/// The latency to expect of a player: its median so far in this match, or its usual latency at first.
#[derive(Clone, Debug, Default)]
pub struct ExpectedLatency {
    usual: Duration,
    sorted: Vec<Duration>,
}

impl ExpectedLatency {
    /// Starts from the player's usual latency.
    pub fn new(usual: Duration) -> Self {
        Self {
            usual,
            sorted: Vec::new(),
        }
    }

    /// Records the latency of one reply.
    pub fn add(&mut self, latency: Duration) {
        self.sorted
            .insert(self.sorted.partition_point(|&other| other <= latency), latency);
    }

    /// Returns the latency to expect of the next reply.
    pub fn latency(&self) -> Duration {
        match self.sorted.len() {
            0 => self.usual,
            count => (self.sorted[(count - 1) / 2] + self.sorted[count / 2]) / 2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HZ_120: Tempo = Tempo::RealTime(120.0);
    const CHARGED: Clock = Clock {
        kind: ClockKind::Charged,
        think_time: ms(125),
        deadline: None,
        pace: 1.0,
    };

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn charged_rounds_latency_up_to_a_tick() {
        assert_eq!(
            [0, 1, 300, 301].map(|latency| CHARGED.delay(HZ_120, ms(latency))),
            [0, 1, 36, 37]
        );
        assert_eq!(Clock { pace: 0.1, ..CHARGED }.delay(HZ_120, ms(3000)), 36);
    }

    #[test]
    fn a_wait_of_whole_ticks_is_exact_whatever_their_length() {
        for rate in [3.0, 7.0, 30.0, 60.0, 144.0] {
            let tempo = Tempo::RealTime(1e3 / (1e3 / rate));
            let delay = |micros| CHARGED.delay(tempo, Duration::from_micros(micros));
            assert_eq!(
                [delay(1), delay(1_000_000), delay(1_000_001)],
                [1, rate as Tick, rate as Tick + 1]
            );
        }
    }

    #[test]
    fn paused_ignores_latency() {
        let clock = Clock {
            kind: ClockKind::Paused,
            ..CHARGED
        };
        assert_eq!([0, 9000].map(|latency| clock.delay(HZ_120, ms(latency))), [15, 15]);
    }

    #[test]
    fn a_slower_answer_than_the_deadline_is_late_at_the_deadline() {
        let clock = Clock {
            deadline: Some(ms(400)),
            ..CHARGED
        };
        assert!(!clock.is_late(HZ_120, ms(400)) && clock.is_late(HZ_120, ms(401)));
        assert_eq!(clock.delay(HZ_120, ms(5000)), 48);
    }

    #[test]
    fn a_turn_lasts_its_limit_over_the_pace() {
        let turns = Tempo::Turns(ms(1000));
        let clock = Clock { pace: 0.5, ..CHARGED };
        assert!(!clock.is_late(turns, ms(2000)) && clock.is_late(turns, ms(2001)));
        assert!(
            !Clock {
                kind: ClockKind::Paused,
                ..clock
            }
            .is_late(turns, ms(9000))
        );
        assert_eq!(clock.delay(turns, ms(1500)), 0);
    }
}
