//! What only bots have to show: the time that their code took, and the errors that ended their matches.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use shotclock_core::Ratio;
use shotclock_record::{Entrant, SeatRecord};
use shotclock_wording::{Message, Worded};

/// One bot's times and errors.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct BotStanding {
    pub file: String,
    /// The mean time that its own code took over a move. This is never part of a result.
    pub move_ms: Option<f64>,
    /// The longest such time.
    pub slowest_move_ms: Option<f64>,
    /// Its errors, the commonest first.
    pub errors: Vec<BotError>,
}

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct BotError {
    pub ending: String,
    /// The error, after its file and line.
    pub error: Worded,
    /// How many matches it ended.
    pub games: u64,
    pub first_seed: u64,
}

#[derive(Clone, Default)]
pub(crate) struct BotTally {
    millis: Ratio,
    slowest_micros: u32,
    errors: HashMap<String, BotError>,
}

impl BotTally {
    pub fn add(&mut self, seed: u64, seat: &SeatRecord) {
        let Some(bot) = &seat.bot else { return };
        self.millis += Ratio::new(bot.micros as f64 / 1e3, bot.moves.into());
        self.slowest_micros = self.slowest_micros.max(bot.slowest_micros);
        if let Some(error) = &bot.error {
            let first = || BotError {
                ending: seat.ending.clone(),
                error: Worded(bot.error_message.clone().unwrap_or_else(|| Message::verbatim(error))),
                games: 0,
                first_seed: seed,
            };
            self.errors.entry(error.clone()).or_insert_with(first).games += 1;
        }
    }

    pub fn finish(self, entrant: &Entrant) -> Option<BotStanding> {
        let mut errors: Vec<BotError> = self.errors.into_values().collect();
        errors.sort_by_key(|error| (Reverse(error.games), error.first_seed));
        let move_ms = self.millis.mean();
        let slowest_move_ms = move_ms.map(|_| f64::from(self.slowest_micros) / 1e3);
        Some(BotStanding {
            file: entrant.bot.as_ref()?.path.clone(),
            move_ms,
            slowest_move_ms,
            errors,
        })
    }
}
