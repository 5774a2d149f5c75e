//! The cases that a saved report holds.

use shotclock_report::CaseIndex;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use shotclock_core::Result;
use shotclock_record::RunFile;
use shotclock_report::{CaseFilter, CaseFindings, CaseRow, Shown};

const MOST_FIRST_CASES: usize = 300;

/// A case, and the filters that list it. They are worked out here so that the page needs no copy of their rules.
#[derive(Serialize, ts_rs::TS)]
pub struct SavedCase {
    #[serde(flatten)]
    row: CaseRow,
    /// The filters that it passes when all the models are judged.
    shown: Vec<Shown>,
    /// The filters that it passes when one player is judged.
    shown_by_player: BTreeMap<String, Vec<Shown>>,
}

impl SavedCase {
    /// Takes the suspects and then the first cases, up to `most_bytes` of JSON, and returns them in the run's order.
    pub fn choose(
        run: &RunFile,
        findings: &CaseFindings,
        deadline: Option<Duration>,
        most_bytes: usize,
    ) -> Result<Vec<Self>> {
        let first_seed = run.setup.first_seed;
        let earlier = run.stage_with_more_seeds()?;
        let last_seed = earlier
            .as_ref()
            .unwrap_or(run)
            .counted_seeds()?
            .into_iter()
            .take(MOST_FIRST_CASES)
            .next_back();
        let first_cases = CaseRow::read(run, first_seed..last_seed.map_or(first_seed, |last| last + 1), deadline)?;
        let suspects = findings.suspects.iter().map(|suspect| suspect.case.clone());
        let mut chosen = BTreeMap::new();
        let mut bytes = 0;
        for row in suspects.chain(first_cases) {
            if chosen.contains_key(&row.seed) {
                continue;
            }
            let case = Self::new(run, row, deadline);
            bytes += serde_json::json!(case).to_string().len();
            if bytes > most_bytes {
                break;
            }
            chosen.insert(case.row.seed, case);
        }
        Ok(chosen.into_values().collect())
    }

    fn new(run: &RunFile, row: CaseRow, deadline: Option<Duration>) -> Self {
        let mut index = CaseIndex::empty(run, deadline);
        index.add(&row);
        let filters_passed = |player: Option<&str>| -> Vec<Shown> {
            let passes = |&shown: &Shown| {
                let filter = CaseFilter {
                    shown,
                    player: player.map(str::to_owned),
                    ..CaseFilter::default()
                };
                !index.find(&filter).is_empty()
            };
            Shown::ALL.into_iter().filter(passes).collect()
        };
        let names = run.setup.entrants.iter().map(|entrant| entrant.name());
        Self {
            shown: filters_passed(None),
            shown_by_player: names
                .map(|name| (name.to_owned(), filters_passed(Some(name))))
                .collect(),
            row,
        }
    }
}
