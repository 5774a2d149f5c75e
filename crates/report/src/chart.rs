//! A chart, as a picture that any format can show.

use serde::Serialize;
use shotclock_core::Scene;
use shotclock_wording::{Language, Message};

/// A chart of a report.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Chart {
    /// An id that stays the same in every language and release, and that is fit for a file name.
    pub id: &'static str,
    /// How to read it.
    pub caption: String,
    /// The picture.
    pub scene: Scene,
}

impl Chart {
    pub(crate) fn new(language: Language, id: &'static str, caption: Message, scene: Scene) -> Self {
        Self {
            id,
            caption: caption.in_language(language),
            scene,
        }
    }
}
