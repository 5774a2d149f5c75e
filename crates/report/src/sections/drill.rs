//! What a drill adds to a report: regret, calibration and the worst decisions.

use std::collections::BTreeMap;

use serde::Serialize;

use shotclock_core::{Failure, Result, Role};
use shotclock_record::RunFile;

use shotclock_wording::{Message, list, message, number};

use crate::charts::chart::Chart;
use crate::charts::common::ratings;
use crate::figures::match_line::MatchLine;
use crate::sections::calibration::{self, Calibrated};

use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::sections::regret_sources;
use crate::sections::section::Section;
use crate::tables::common::{mean_score, own_figure, standings};
use crate::tables::draft::{Column, Draft};

const WORST_SHOWN: usize = 10;

/// What only a drill shows.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct DrillFindings {
    /// How well calibrated each player is that gave probabilities.
    pub calibration: Vec<Calibrated>,
    /// The models' worst decisions, or everyone's if there is no model.
    pub worst: Vec<Blunder>,
    /// The models whose failed answers were graded as run files of format 1 graded them.
    #[serde(skip)]
    graded_with_stand_ins: Vec<String>,
}

/// A decision with a large regret.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Blunder {
    /// The id under which it is stored.
    #[serde(rename = "match")]
    pub match_id: u64,
    pub name: String,
    /// How much worse its answer is than the best one.
    pub regret: f64,
    /// The option ids of its answer, which are empty if it gave none that could be used.
    pub answer: String,
    /// Why it was graded as no move, if it was.
    pub failure: Option<Failure>,
    /// The option ids of the best answer.
    pub best: String,
}

impl DrillFindings {
    pub(crate) fn read(run: &RunFile, summary: &Summary) -> Result<Self> {
        let setup = &run.setup;
        let mut first_unusable = BTreeMap::<usize, u64>::new();
        run.each_reading_of(summary.counted_seeds.clone(), |key, reading| {
            let Some(player) = setup
                .scheduled_match(key.match_id)
                .map(|scheduled| scheduled.players[0])
            else {
                return;
            };
            if reading.answer.is_empty() && setup.entrants[player].role == Role::Model {
                first_unusable.entry(player).or_insert(key.match_id);
            }
        })?;
        let mut graded_with_stand_ins = Vec::new();
        for (player, id) in first_unusable {
            if run.replay(id)?.is_some_and(|replay| replay.unaided.is_empty()) {
                graded_with_stand_ins.push(setup.entrants[player].name().to_owned());
            }
        }
        Ok(Self {
            calibration: calibration::read(run, summary.counted_seeds.clone(), |_, reading| reading.best.clone())?,
            worst: worst_decisions(run, summary)?,
            graded_with_stand_ins,
        })
    }
}

fn worst_decisions(run: &RunFile, summary: &Summary) -> Result<Vec<Blunder>> {
    let setup = &run.setup;
    let regret = |line: &MatchLine| setup.metric.score(line.scores[0].merit);
    let has_models = summary.models().next().is_some();
    let is_listed = |line: &&MatchLine| {
        regret(line) > 0.0 && (setup.entrants[line.scores[0].player].role == Role::Model || !has_models)
    };
    let mut worst: Vec<&MatchLine> = summary.matches.iter().filter(is_listed).collect();
    worst.sort_by(|a, b| regret(b).total_cmp(&regret(a)));
    let blunder = |line: &MatchLine| {
        let reading = run.readings(line.id)?.into_values().next().unwrap_or_default();
        let record = run.match_under(line.id, summary.setup.clock.deadline)?;
        Ok(Blunder {
            match_id: line.id,
            name: line.seats[0].to_string(),
            regret: regret(line),
            answer: reading.answer_ids(),
            failure: record.and_then(|record| record.seats[0].failure()),
            best: reading.best_ids(),
        })
    };
    worst.into_iter().take(WORST_SHOWN).map(blunder).collect()
}

impl Section for DrillFindings {
    fn findings(&self, summary: &Summary) -> Vec<Message> {
        let mut findings = summary.ranking_findings(false);
        if !self.graded_with_stand_ins.is_empty() {
            findings.push(message!(
                "caution-drill-stand-ins",
                players = list(&self.graded_with_stand_ins)
            ));
        }
        findings
    }

    fn explanation(&self, summary: &Summary, player: &Standing) -> Vec<Message> {
        Vec::from_iter(regret_sources::explanation(summary, player))
    }

    fn tables(&self, summary: &Summary) -> Vec<Draft> {
        // The first figure is the mean regret again.
        let results = |_: &[&Standing]| {
            let figures = summary.setup.figures.iter().skip(1);
            let figures = figures.filter(|figure| regret_sources::source_of(figure).is_none());
            mean_score(summary).into_iter().chain(figures.map(own_figure)).collect()
        };
        let worst = vec![
            Column::figure(message!("column-match"), |blunder: &Blunder| {
                blunder.match_id.to_string()
            }),
            Column::player(|blunder: &Blunder| &blunder.name),
            Column::figure(message!("column-regret"), |blunder: &Blunder| number(blunder.regret)),
            Column::words(message!("column-answer"), |blunder: &Blunder| match blunder.failure {
                None => Message::verbatim(&blunder.answer),
                Some(Failure::Late) => message!("cell-too-late"),
                Some(_) => message!("cell-failed"),
            }),
            Column::words(message!("column-best"), |blunder: &Blunder| blunder.best.clone()),
        ];
        let mut tables = standings(summary, results, || None);
        tables.push(regret_sources::table(summary));
        tables.push(calibration::table(&self.calibration));
        tables.push(Draft::new(message!("table-worst-decisions"), &self.worst, worst));
        tables
    }

    fn charts(&self, summary: &Summary) -> Vec<Chart> {
        ratings(summary)
            .into_iter()
            .chain(calibration::chart(summary, &self.calibration))
            .collect()
    }
}
