//! What each case is graded by: its label, a label that was given later, or what the player in use said.

use std::collections::HashMap;

use shotclock_core::{CaseSet, Logged, Picks, Result};

use crate::database::{Database, json_column};
use crate::match_rows::Reading;
use crate::setup::Setup;

/// The number of the ask whose answer stands in for a logged one.
pub const REFERENCE_ASK: u32 = 2;

/// It holds only the cases that their own `labels` do not settle.
#[derive(Default)]
pub struct Truths {
    by_seed: HashMap<u64, Truth>,
    /// How many of the run's cases have no label.
    pub without_label: u64,
    /// How many of the file's labels were replaced by others.
    pub changed: u64,
}

#[derive(Default)]
struct Truth {
    label: Option<Picks>,
    is_given: bool,
    /// What the player in use said, or else the file's label.
    reference: Option<Picks>,
}

impl Truths {
    pub(crate) fn read(database: &Database, setup: &Setup) -> Result<Self> {
        let mut truths = Self::default();
        let Some(set) = setup.source.cases() else {
            return Ok(truths);
        };
        if set.is_open() || set.is_graded_by_agreement() {
            database.each(
                "SELECT seed, labels, logged FROM cases WHERE logged IS NOT NULL",
                [],
                |row| {
                    let (asked, logged): (_, Logged) = (row.get_ref(1)?.as_blob()?, json_column(row, 2)?);
                    let [label, response] = [logged.label, logged.response].map(|answer| set.picks(asked, &answer?));
                    truths.by_seed.insert(
                        row.get(0)?,
                        Truth {
                            reference: response.or(label.clone()),
                            label,
                            is_given: false,
                        },
                    );
                    Ok(())
                },
            )?;
        }
        if set.without_answer > 0 {
            let sql = "SELECT seed, labels, [reading] FROM readings JOIN matches ON id = match JOIN cases USING (seed) WHERE ask = ?";
            database.each(sql, [REFERENCE_ASK], |row| {
                let answer = Some(json_column::<Reading>(row, 2)?.answer).filter(|answer| !answer.is_empty());
                let asked = row.get_ref(1)?.as_blob()?;
                truths.by_seed.entry(row.get(0)?).or_default().reference = answer.and_then(|it| set.picks(asked, &it));
                Ok(())
            })?;
        }
        truths.add_given_labels(database, set)?;
        let lacking = truths
            .by_seed
            .iter()
            .filter(|(seed, truth)| truth.label.is_none() && setup.seed_range().contains(seed));
        truths.without_label = lacking.count() as u64;
        Ok(truths)
    }

    fn add_given_labels(&mut self, database: &Database, set: &CaseSet) -> Result<()> {
        let sql = "SELECT seed, labels, label FROM (SELECT seed, label, max(rowid) FROM [given_labels] GROUP BY seed)
                   JOIN cases USING (seed) WHERE label IS NOT NULL";
        database.each(sql, [], |row| {
            let asked = row.get_ref(1)?.as_blob()?;
            let truth = self.by_seed.entry(row.get(0)?).or_insert_with(|| Truth {
                label: Some(picks_of(asked)),
                ..Truth::default()
            });
            let earlier = std::mem::replace(&mut truth.label, set.picks(asked, &json_column(row, 2)?));
            let [earlier, given] = [&earlier, &truth.label].map(|label| Some(set.comparable(label.as_ref()?)));
            self.changed += u64::from(earlier.is_some() && earlier != given);
            truth.is_given = true;
            Ok(())
        })
    }

    pub fn label(&self, seed: u64, asked: &[u8]) -> Option<Picks> {
        self.by_seed
            .get(&seed)
            .map_or_else(|| Some(picks_of(asked)), |truth| truth.label.clone())
    }

    /// Whether this case's label was given after the run began.
    pub fn is_given(&self, seed: u64) -> bool {
        self.by_seed.get(&seed).is_some_and(|truth| truth.is_given)
    }

    /// The answer that scores. It is `None` if the player in use has given none.
    pub fn scoring(&self, seed: u64, asked: &[u8]) -> Option<Picks> {
        match self.by_seed.get(&seed) {
            Some(truth) if self.without_label > 0 => truth.reference.clone(),
            _ => self.label(seed, asked),
        }
    }
}

fn picks_of(labels: &[u8]) -> Picks {
    CaseSet::asked(labels).map(|(_, label)| label).collect()
}
