//! What only bots have to show: the time that their code took, and the errors that ended their games.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde::Serialize;
use shotclock_core::Ratio;

use super::format::{millis, or_none, whole};
use super::tables::Heading;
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
        self.millis += Ratio(bot.micros as f64 / 1e3, bot.moves.into());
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
        let bots = || self.players.iter().filter_map(|player| Some((&player.name, player.bot.as_ref()?)));
        let times = bots().map(|(name, bot)| {
            [name.clone(), or_none(bot.move_ms, millis), or_none(bot.slowest_move_ms, millis), bot.file.clone()]
        });
        let errors = bots().flat_map(|(name, bot)| {
            let row = |e: &BotError| [name.clone(), whole(e.games), e.first_seed.to_string(), e.error.clone()];
            bot.errors.iter().take(ERRORS_SHOWN).map(row).collect::<Vec<_>>()
        });
        let more = bots().any(|(_, bot)| bot.errors.len() > ERRORS_SHOWN);
        let note = more.then(|| format!("These are each bot's {ERRORS_SHOWN} commonest; --json has them all."));
        vec![
            table(&format!("Time per move on {}", engine.name()), ["Bot", "Mean", "Slowest", "File"], times),
            Table { note, ..table("Errors", ["Bot", "Games", "First seed", "Cause"], errors) },
        ]
    }
}

/// Two columns of figures between two of words.
fn table(title: &str, labels: [&str; 4], rows: impl Iterator<Item = [String; 4]>) -> Table {
    let heading = |(label, numeric): (&str, bool)| Heading { label: label.to_owned(), numeric };
    let columns = labels.into_iter().zip([false, true, true, false]).map(heading).collect();
    Table { title: title.to_owned(), columns, rows: rows.map(Vec::from).collect(), note: None }
}
