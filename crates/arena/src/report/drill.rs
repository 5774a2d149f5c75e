//! What only a drill shows: calibration, and the worst decisions.

use std::ops::Range;

use serde::Serialize;
use serde_json::{Map, Value};
use shotclock_stats::{Bin, Calibration};

use super::MatchLine;
use crate::store::RunFile;
use crate::{Format, Result, Role};

const WORST_SHOWN: usize = 10;

#[derive(Clone, Debug, Serialize)]
pub struct DrillFindings {
    /// For the players that gave probabilities.
    pub calibration: Vec<Calibrated>,
    /// The models' worst, or everyone's where there is no model.
    pub worst: Vec<Blunder>,
}

/// How well a player's probabilities foretell the oracle's pick, over each question.
#[derive(Clone, Debug, Serialize)]
pub struct Calibrated {
    pub name: String,
    pub brier: f64,
    pub bins: Vec<Bin>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Blunder {
    #[serde(rename = "match")]
    pub match_id: u64,
    pub name: String,
    pub regret: f64,
    /// Option ids. The answer is empty if the player failed.
    pub answer: String,
    pub best: String,
}

impl DrillFindings {
    pub(super) fn new(run: &RunFile, ids: Range<u64>, matches: &[MatchLine]) -> Result<Option<Self>> {
        let setup = &run.setup;
        if setup.format != Format::Drill {
            return Ok(None);
        }
        let mut calibrations = vec![Calibration::default(); setup.entrants.len()];
        run.each_reading(ids, |key, reading| {
            let Some(fixture) = setup.fixture(key.match_id) else { return };
            for (question, chances) in &reading.probabilities {
                let options = chances.as_object().into_iter().flatten();
                let is_best = |id: &String| reading.best.get(question).is_some_and(|best| best == id);
                calibrations[fixture.players[0]]
                    .add(options.filter_map(|(id, chance)| Some((chance.as_f64()?, is_best(id)))));
            }
        })?;
        let calibration = calibrations.iter().zip(&setup.entrants).filter_map(|(calibration, entrant)| {
            Some(Calibrated { name: entrant.name().to_owned(), brier: calibration.brier()?, bins: calibration.bins() })
        });

        let any_model = setup.entrants.iter().any(|entrant| entrant.role == Role::Model);
        let listed = |line: &&MatchLine| {
            line.scores[0] < 0.0 && (setup.entrants[line.scoreline[0].0].role == Role::Model || !any_model)
        };
        let mut worst: Vec<&MatchLine> = matches.iter().filter(listed).collect();
        worst.sort_by(|a, b| a.scores[0].total_cmp(&b.scores[0]));
        let blunder = |line: &MatchLine| {
            let reading = run.readings(line.id)?.into_values().next().unwrap_or_default();
            let (answer, best) = (ids_of(&reading.answer), ids_of(&reading.best));
            Ok(Blunder { match_id: line.id, name: line.seats[0].to_string(), regret: -line.scores[0], answer, best })
        };
        let worst = worst.into_iter().take(WORST_SHOWN).map(blunder).collect::<Result<_>>()?;
        Ok(Some(Self { calibration: calibration.collect(), worst }))
    }
}

fn ids_of(answer: &Map<String, Value>) -> String {
    answer.values().filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
}
