use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Tick;

/// How a game's ticks relate to time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    /// The world moves at this many ticks a second.
    RealTime(u32),
    /// One tick is one turn. An answer lands within its turn, or is late if the clock runs past this limit.
    Turns(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClockKind {
    /// Every answer lands after the same think time: judgement alone.
    Paused,
    /// An answer lands after its own latency: judgement and speed.
    Charged,
}

impl ClockKind {
    pub const ALL: [Self; 2] = [Self::Paused, Self::Charged];

    pub fn name(self) -> &'static str {
        match self {
            Self::Paused => "paused",
            Self::Charged => "charged",
        }
    }
}

/// Decides one thing: the tick on which an answer lands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub kind: ClockKind,
    pub think_time: Duration,
    /// Any slower answer is late.
    pub deadline: Option<Duration>,
    /// Seconds of game time that pass in a second of thinking.
    pub pace: f64,
}

impl Clock {
    /// The ticks between an ask and the landing of a reply that took `latency`. Nobody waits past the deadline.
    pub fn delay(&self, tempo: Tempo, latency: Duration) -> Tick {
        let Tempo::RealTime(rate) = tempo else { return 0 };
        let wait = match self.kind {
            ClockKind::Paused => self.think_time,
            ClockKind::Charged => self.deadline.map_or(latency, |deadline| latency.min(deadline)),
        };
        (self.game_nanos(wait).saturating_mul(rate.into())).div_ceil(1_000_000_000).try_into().unwrap_or(Tick::MAX)
    }

    /// Whether a reply that took `latency` is late whatever happens in the game.
    pub fn is_late(&self, tempo: Tempo, latency: Duration) -> bool {
        let outlasts_turn = match tempo {
            Tempo::Turns(limit) => self.kind != ClockKind::Paused && self.game_nanos(latency) > limit.as_nanos(),
            Tempo::RealTime(_) => false,
        };
        outlasts_turn || self.deadline.is_some_and(|deadline| latency > deadline)
    }

    /// Rounded to whole nanoseconds, so that a pace such as 0.1 cannot tip an exact tick over into the next.
    fn game_nanos(&self, wait: Duration) -> u128 {
        (wait.as_nanos() as f64 * self.pace + 0.5) as u128
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HZ_120: Tempo = Tempo::RealTime(120);
    const CHARGED: Clock = Clock { kind: ClockKind::Charged, think_time: ms(125), deadline: None, pace: 1.0 };

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    #[test]
    fn charged_rounds_latency_up_to_a_tick() {
        assert_eq!([0, 1, 300, 301].map(|latency| CHARGED.delay(HZ_120, ms(latency))), [0, 1, 36, 37]);
        assert_eq!(Clock { pace: 0.1, ..CHARGED }.delay(HZ_120, ms(3000)), 36);
    }

    #[test]
    fn paused_ignores_latency() {
        let clock = Clock { kind: ClockKind::Paused, ..CHARGED };
        assert_eq!([0, 9000].map(|latency| clock.delay(HZ_120, ms(latency))), [15, 15]);
    }

    #[test]
    fn a_slower_answer_than_the_deadline_is_late_at_the_deadline() {
        let clock = Clock { deadline: Some(ms(400)), ..CHARGED };
        assert!(!clock.is_late(HZ_120, ms(400)) && clock.is_late(HZ_120, ms(401)));
        assert_eq!(clock.delay(HZ_120, ms(5000)), 48);
    }

    #[test]
    fn a_turn_lasts_its_limit_over_the_pace() {
        let (turns, clock) = (Tempo::Turns(ms(1000)), Clock { pace: 0.5, ..CHARGED });
        assert!(!clock.is_late(turns, ms(2000)) && clock.is_late(turns, ms(2001)));
        assert!(!Clock { kind: ClockKind::Paused, ..clock }.is_late(turns, ms(9000)));
        assert_eq!(clock.delay(turns, ms(1500)), 0);
    }
}
