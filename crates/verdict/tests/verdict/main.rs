//! Tests of intervals, picks and solo rankings. Run with `--nocapture` to see the figures of the seeded simulations.

mod changes;
mod coverage;
mod dropping;
mod few_labels;
mod models;
mod objectives;
mod pick_rules;
mod pick_simulations;
mod solo;
mod vectors;
