//! The figures of one seat. docs/hockey.md defines each.

use std::borrow::Cow;

use shotclock_core::{Caution, Figure, Ratio, Unit};

pub const FIGURES: &[Figure] = &[
    Figure::new("save_rate", "Saves", Unit::Rate),
    Figure::new("unreachable_rate", "Unreachable", Unit::Rate),
    Figure::new("prediction_error_px", "Pred px", Unit::Mean),
    Figure::new("aim_error_deg", "Aim deg", Unit::Mean),
    Figure::new("clamps", "Clamps", Unit::Total),
    Figure::new("playbook_stand_ins", "Stand-ins", Unit::Total),
    Figure::new("playbook_lingering", "Lingering", Unit::Total),
    Figure::new("playbook_rows", "Book rows", Unit::Mean),
    Figure::new("touch_error_deg", "Touch deg", Unit::Mean),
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
    /// In the order of [`FIGURES`].
    pub fn figures(&self, playbook_rows: u32) -> Vec<Ratio> {
        let counts = [self.clamps, self.stand_ins, self.lingering, playbook_rows].map(Ratio::of);
        [&[self.saves, self.unreachable, self.prediction_error, self.aim_error][..], &counts, &[self.touch_error]]
            .concat()
    }
}
