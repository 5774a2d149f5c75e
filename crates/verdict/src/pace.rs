//! Advice for a player that is too slow to compete.

use std::time::Duration;

use shotclock_core::{Clock, ClockKind, Pacing, is_late};
use shotclock_wording::{Message, message, millis};

/// Names the pace at which a player could compete, if its usual latency rules that out under this clock.
pub fn pace_advice(player: &str, latency: Duration, clock: Clock, pacing: Pacing) -> Option<Message> {
    let time = |time: Duration| millis((time.as_secs_f64() * 1e3).round());
    let missed_deadline = clock.deadline.filter(|_| is_late(latency, clock.deadline));
    let advice = match missed_deadline {
        Some(deadline) => message!("caution-misses-deadline", deadline = time(deadline)),
        None if clock.kind != ClockKind::Paused && latency.as_secs_f64() * clock.pace > pacing.limit.as_secs_f64() => {
            let pace = rounded_down(pacing.comfortable.div_duration_f64(latency));
            let limit = millis((pacing.limit.as_secs_f64() * 1e3 / clock.pace).round());
            message!("caution-too-slow", limit, pace = pace.to_string())
        }
        None => return None,
    };
    Some(advice.with("player", player).with("latency", time(latency)))
}

/// Rounds down to two figures.
fn rounded_down(pace: f64) -> f64 {
    let mut scale = 1.0;
    while pace * scale < 10.0 && scale < 1e12 {
        scale *= 10.0;
    }
    (pace * scale).floor() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_player_that_cannot_compete_gets_advice() {
        let ms = Duration::from_millis;
        let pacing = Pacing {
            comfortable: ms(125),
            limit: ms(900),
        };
        let advice = |latency, kind, pace, deadline| {
            let clock = Clock {
                kind,
                think_time: ms(125),
                deadline,
                pace,
            };
            pace_advice("m", ms(latency), clock, pacing).map_or(String::new(), |advice| advice.to_string())
        };
        assert!(advice(13_000, ClockKind::Charged, 1.0, None).contains("--pace 0.0096`"));
        assert!(advice(500, ClockKind::Live, 2.0, None).contains("--pace 0.25`"));
        assert!(advice(500, ClockKind::Paused, 1.0, Some(ms(400))).contains("deadline of 400 ms"));
        assert_eq!(advice(13_000, ClockKind::Charged, 0.0096, None), "");
        assert_eq!(advice(13_000, ClockKind::Paused, 1.0, None), "");
        assert_eq!(advice(900, ClockKind::Charged, 1.0, None), "");
    }
}
