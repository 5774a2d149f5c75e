//! The statistics that are kept for each seat. `docs/games/hockey.md` defines them.

use std::borrow::Cow;

use shotclock_core::{Caution, Figure, Ratio, Unit};

pub const FIGURES: &[Figure] = &[
    Figure::new("save_rate", "Save rate", Unit::Rate),
    Figure::new("unreachable_rate", "Unreachable hits", Unit::Rate),
    Figure::new("prediction_error_px", "Prediction error (px)", Unit::Mean),
    Figure::new("aim_error_deg", "Aim error (deg)", Unit::Mean),
    Figure::new("clamps", "Adjustments", Unit::Total),
    Figure::new("playbook_stand_ins", "Playbook stand-ins", Unit::Total),
    Figure::new("playbook_lingering", "Lingering moves", Unit::Total),
    Figure::new("playbook_rows", "Playbook rows", Unit::Mean),
    Figure::new("touch_error_deg", "Touch error (deg)", Unit::Mean),
];

const PLAYBOOK_FIGURES: &[Cow<str>] = &[Cow::Borrowed("playbook_stand_ins"), Cow::Borrowed("playbook_lingering")];

/// A player's playbook makes moves in its place.
pub const CAUTIONS: &[Caution] = &[Caution {
    id: Cow::Borrowed("playbook_moves"),
    figure_keys: Cow::Borrowed(PLAYBOOK_FIGURES),
    made_by: Cow::Borrowed("its playbook"),
}];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub saves: Ratio,
    pub unreachable: Ratio,
    pub prediction_error: Ratio,
    pub aim_error: Ratio,
    pub touch_error: Ratio,
    pub clamps: u32,
    pub stand_ins: u32,
    pub lingering: u32,
}

impl Stats {
    /// Returns the values in the order of [`FIGURES`].
    pub fn figures(&self, playbook_rows: u32) -> Vec<Ratio> {
        vec![
            self.saves,
            self.unreachable,
            self.prediction_error,
            self.aim_error,
            Ratio::of(self.clamps),
            Ratio::of(self.stand_ins),
            Ratio::of(self.lingering),
            Ratio::of(playbook_rows),
            self.touch_error,
        ]
    }
}
