//! Whether the probabilities that players give are borne out.

use std::ops::Range;

use serde::Serialize;
use serde_json::{Map, Value};
use shotclock_core::Result;
use shotclock_core::palette::MUTED;
use shotclock_record::{Reading, RunFile};
use shotclock_verdict::stats::{Bin, Calibration};
use shotclock_wording::{message, number};

use crate::charts::chart::Chart;
use crate::charts::common::legend;
use crate::charts::plot::{Axis, Plot, as_percent};
use crate::figures::summary::Summary;
use crate::tables::draft::{Column, Draft};

/// How well a player's probabilities foretell the best answer to each question.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Calibrated {
    pub name: String,
    /// The mean squared error of its probabilities, from 0 to 2.
    pub brier: f64,
    /// How often it was right, by the probability that it gave.
    pub bins: Vec<Bin>,
}

/// Reads the matches on these seeds. `right_answer` gives the id of the right option of each question, for a seed.
pub(crate) fn read(
    run: &RunFile,
    seeds: Range<u64>,
    right_answer: impl Fn(u64, &Reading) -> Map<String, Value>,
) -> Result<Vec<Calibrated>> {
    let setup = &run.setup;
    let mut calibrations = vec![Calibration::default(); setup.entrants.len()];

    run.each_reading_of(seeds, |key, reading| {
        let Some(scheduled) = setup
            .scheduled_match(key.match_id)
            .filter(|_| !reading.probabilities.is_empty())
        else {
            return;
        };
        let right = right_answer(scheduled.seed, &reading);
        for (question, chances) in &reading.probabilities {
            let is_right = |id: &String| right.get(question).is_some_and(|right| right == id);
            let options = || chances.as_object().into_iter().flatten();
            let unlisted = options().all(|(id, _)| !is_right(id)).then_some((0.0, true));
            let listed = options().filter_map(|(id, chance)| Some((chance.as_f64()?, is_right(id))));
            calibrations[scheduled.players[0]].add(listed.chain(unlisted));
        }
    })?;

    let calibrated = |(calibration, entrant): (&Calibration, &shotclock_record::Entrant)| {
        Some(Calibrated {
            name: entrant.name().to_owned(),
            brier: calibration.brier()?,
            bins: calibration.bins(),
        })
    };
    Ok(calibrations
        .iter()
        .zip(&setup.entrants)
        .filter_map(calibrated)
        .collect())
}

pub(crate) fn table(players: &[Calibrated]) -> Draft {
    let columns = vec![
        Column::player(|player: &Calibrated| &player.name),
        Column::figure(message!("column-brier"), |player: &Calibrated| number(player.brier)),
    ];
    Draft::new(message!("table-calibration"), players, columns)
}

pub(crate) fn chart(summary: &Summary, players: &[Calibrated]) -> Option<Chart> {
    let legend = legend(summary, players.iter().map(|player| &*player.name));
    let axis = |title| Axis::linear(title, [0.0, 1.0], as_percent);
    let mut plot = Plot::xy(
        summary,
        message!("chart-calibration"),
        axis(message!("axis-probability")),
        axis(message!("axis-share-best")),
        &legend,
    );
    plot.scene
        .path([plot.at(0.0, 0.0), plot.at(1.0, 1.0)], MUTED.dashed(1.0, 5.0));
    for (player, &(_, colour)) in players.iter().zip(&legend) {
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
    (!legend.is_empty()).then(|| Chart::new(summary, message!("caption-calibration"), plot.scene))
}
