//! What only bots have to show: the time that their code took, and the errors that ended their games.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use shotclock_core::Ratio;

use super::format::{millis, or_none, whole};
use super::table::{figure, words};
use super::{Report, Table};
use crate::Entrant;
use crate::store::SeatRecord;

/// How many of a bot's errors get a row, the commonest first. JSON has them all.
const ERRORS_SHOWN: usize = 3;

#[derive(Clone, Debug, Serialize)]
pub struct BotStanding {
    pub file: String,
    /// Measured round the bot's own code, and never part of a result.
    pub move_ms: Option<f64>,
    pub slowest_move_ms: Option<f64>,
    pub errors: Vec<BotError>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BotError {
    pub ending: String,
    /// With the file and line.
    pub error: String,
    pub games: u64,
    pub first_seed: u64,
}

#[derive(Default)]
pub(super) struct BotTally {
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
            let first = || BotError { ending: seat.ending.clone(), error: error.clone(), games: 0, first_seed: seed };
            self.errors.entry(error.clone()).or_insert_with(first).games += 1;
        }
    }

    pub fn finish(self, entrant: &Entrant) -> Option<BotStanding> {
        let mut errors: Vec<BotError> = self.errors.into_values().collect();
        errors.sort_by_key(|error| (Reverse(error.games), error.first_seed));
        let move_ms = self.millis.mean();
        let slowest_move_ms = move_ms.map(|_| f64::from(self.slowest_micros) / 1e3);
        Some(BotStanding { file: entrant.bot.as_ref()?.path.clone(), move_ms, slowest_move_ms, errors })
    }
}

impl Report {
    pub(super) fn bot_tables(&self) -> Vec<Table> {
        let Some(engine) = self.engine else { return Vec::new() };
        let bots = || self.players.iter().filter_map(|player| Some((player.name.as_str(), player.bot.as_ref()?)));
        let timed: Vec<_> = bots().filter(|(_, bot)| bot.move_ms.is_some()).collect();
        let times = vec![
            words("Bot", |(name, _): &(&str, &BotStanding)| name.to_string()),
            figure("Mean", |(_, bot): &(_, &BotStanding)| or_none(bot.move_ms, millis)),
            figure("Slowest", |(_, bot): &(_, &BotStanding)| or_none(bot.slowest_move_ms, millis)),
            words("File", |(_, bot): &(_, &BotStanding)| bot.file.clone()),
        ];
        let errors: Vec<_> =
            bots().flat_map(|(name, bot)| bot.errors.iter().take(ERRORS_SHOWN).map(move |e| (name, e))).collect();
        let causes = vec![
            words("Bot", |(name, _): &(&str, &BotError)| name.to_string()),
            figure("Games", |(_, error): &(_, &BotError)| whole(error.games)),
            figure("First seed", |(_, error): &(_, &BotError)| error.first_seed.to_string()),
            words("Cause", |(_, error): &(_, &BotError)| error.error.clone()),
        ];
        let more = bots().any(|(_, bot)| bot.errors.len() > ERRORS_SHOWN);
        let note = more.then(|| format!("These are each bot's {ERRORS_SHOWN} commonest; --json has them all."));
        let title = format!("Time per move on {}", engine.name());
        vec![Table::new(&title, &timed, times), Table::new("Errors", &errors, causes).noting(note)]
    }
}
