//! The kinds of experiment. Each decides its own defaults, players, clock and grading.

mod cases;
mod design;
mod drill;
mod sweep;
mod tournament;

use shotclock_record::Experiment;

pub(crate) use design::Design;
pub(crate) use sweep::with_default_delays;

pub(crate) fn design_of(experiment: &Experiment) -> &'static dyn Design {
    match experiment {
        Experiment::Tournament => &tournament::Tournament,
        Experiment::UntilDecided => &tournament::UntilDecided,
        Experiment::Cases | Experiment::CasesUntilDecided => &cases::Cases,
        Experiment::Drill => &drill::DrillDesign,
        Experiment::Sweep { .. } => &sweep::Sweep,
    }
}
