//! The player `learned`: a linear classifier that is trained on a user's own labels.
//!
//! Nothing here knows a run. [`Learned`] takes examples, and answers a case with a classifier that never saw it.

mod calibration;
mod classifier;
mod embedding;
mod folds;
mod hub;
mod svm;
mod terms;
mod vocabulary;

pub use embedding::Embedder;
pub use folds::{Example, Learned, Lessons, Prediction};
