//! What a drill adds to a report: regret, calibration and the worst decisions.

use std::collections::BTreeMap;

use serde::Serialize;
use shotclock_core::palette::MUTED;
use shotclock_core::{Replay, Result, Role};
use shotclock_record::RunFile;
use shotclock_stats::{Bin, Calibration};
use shotclock_wording::{Message, list, message, number};

use crate::chart::Chart;
use crate::charts::{colour, ratings};
use crate::match_line::MatchLine;
use crate::plot::{Axis, Plot, as_percent};
use crate::section::Section;
use crate::summary::Summary;
use crate::table::{Column, Table};
use crate::tables::{mean_score, own_figure, standings};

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

/// How well a player's probabilities foretell the best answer to each question.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Calibrated {
    /// The player's name.
    pub name: String,
    /// The mean squared error of its probabilities, from 0 to 2.
    pub brier: f64,
    /// How often it was right, by the probability that it gave.
    pub bins: Vec<Bin>,
}

/// A decision with a large regret.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Blunder {
    /// The id under which it is stored.
    #[serde(rename = "match")]
    pub match_id: u64,
    /// The player's name.
    pub name: String,
    /// How much worse its answer is than the best one.
    pub regret: f64,
    /// The option ids of its answer, which are empty if it failed.
    pub answer: String,
    /// The option ids of the best answer.
    pub best: String,
}

impl DrillFindings {
    pub(crate) fn read(run: &RunFile, summary: &Summary) -> Result<Self> {
        let setup = &run.setup;
        let mut calibrations = vec![Calibration::default(); setup.entrants.len()];
        let mut first_unusable = BTreeMap::<usize, u64>::new();
        run.each_reading(summary.counted_ids.clone(), |key, reading| {
            let Some(player) = setup
                .scheduled_match(key.match_id)
                .map(|scheduled| scheduled.players[0])
            else {
                return;
            };
            if reading.answer.is_empty() && setup.entrants[player].role == Role::Model {
                first_unusable.entry(player).or_insert(key.match_id);
            }
            for (question, chances) in &reading.probabilities {
                let is_best = |id: &String| reading.best.get(question).is_some_and(|best| best == id);
                let options = chances.as_object().into_iter().flatten();
                calibrations[player].add(options.filter_map(|(id, chance)| Some((chance.as_f64()?, is_best(id)))));
            }
        })?;
        let calibration = calibrations
            .iter()
            .zip(&setup.entrants)
            .filter_map(|(calibration, entrant)| {
                Some(Calibrated {
                    name: entrant.name().to_owned(),
                    brier: calibration.brier()?,
                    bins: calibration.bins(),
                })
            });
        let mut graded_with_stand_ins = Vec::new();
        for (player, id) in first_unusable {
            let replay = run
                .replay_json(id)?
                .and_then(|json| serde_json::from_str::<Replay>(&json).ok());
            if replay.is_some_and(|replay| replay.unaided.is_empty()) {
                graded_with_stand_ins.push(setup.entrants[player].name().to_owned());
            }
        }
        Ok(Self {
            calibration: calibration.collect(),
            worst: worst_decisions(run, summary)?,
            graded_with_stand_ins,
        })
    }

    fn calibration_chart(&self, summary: &Summary) -> Option<Chart> {
        let legend: Vec<_> = self
            .calibration
            .iter()
            .map(|player| (player.name.as_str(), colour(summary, &player.name)))
            .collect();
        let axis = |title| Axis::linear(title, [0.0, 1.0], as_percent);
        let mut plot = Plot::xy(
            message!("chart-calibration"),
            axis(message!("axis-probability")),
            axis(message!("axis-share-best")),
            &legend,
        );
        plot.scene
            .path([plot.at(0.0, 0.0), plot.at(1.0, 1.0)], MUTED.dashed(1.0, 5.0));
        for (player, &(_, colour)) in self.calibration.iter().zip(&legend) {
            let points: Vec<_> = player
                .bins
                .iter()
                .map(|bin| plot.at(bin.stated, bin.observed))
                .collect();
            for (bin, &at) in player.bins.iter().zip(&points) {
                // A dot's size shows how many forecasts it rests on.
                plot.scene
                    .circle(at, 2.5 + 1.5 * (bin.forecasts as f32).log10(), colour);
            }
            plot.scene.path(points, colour.stroke(1.5));
        }
        (!legend.is_empty()).then(|| Chart::new("calibration", message!("caption-calibration"), plot.scene))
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
        Ok(Blunder {
            match_id: line.id,
            name: line.seats[0].to_string(),
            regret: regret(line),
            answer: reading.answer_ids(),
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

    fn tables(&self, summary: &Summary) -> Vec<Table> {
        // The first figure is the mean regret again.
        let results = || {
            mean_score(summary)
                .into_iter()
                .chain(summary.setup.figures.iter().skip(1).map(own_figure))
                .collect()
        };
        let calibration = vec![
            Column::words(message!("column-player"), |player: &Calibrated| player.name.clone()),
            Column::figure(message!("column-brier"), |player: &Calibrated| number(player.brier)),
        ];
        let worst = vec![
            Column::figure(message!("column-match"), |blunder: &Blunder| {
                blunder.match_id.to_string()
            }),
            Column::words(message!("column-player"), |blunder: &Blunder| blunder.name.clone()),
            Column::figure(message!("column-regret"), |blunder: &Blunder| number(blunder.regret)),
            Column::words(message!("column-answer"), |blunder: &Blunder| {
                match blunder.answer.is_empty() {
                    true => message!("cell-failed").to_string(),
                    false => blunder.answer.clone(),
                }
            }),
            Column::words(message!("column-best"), |blunder: &Blunder| blunder.best.clone()),
        ];
        let mut tables = standings(summary, results, || None);
        tables.push(Table::new(
            message!("table-calibration"),
            &self.calibration,
            calibration,
        ));
        tables.push(Table::new(message!("table-worst-decisions"), &self.worst, worst));
        tables
    }

    fn charts(&self, summary: &Summary) -> Vec<Chart> {
        ratings(summary)
            .into_iter()
            .chain(self.calibration_chart(summary))
            .collect()
    }
}
