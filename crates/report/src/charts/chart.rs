//! A chart, as a picture that any format can show.

use serde::Serialize;
use shotclock_core::Scene;
use shotclock_wording::Message;

use crate::figures::summary::Summary;

#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Chart {
    /// An id that stays the same in every language and release, and that is fit for a file name.
    pub id: String,
    pub caption: String,
    pub scene: Scene,
}

impl Chart {
    /// Its id is the caption's, without "caption-".
    pub(crate) fn new(summary: &Summary, caption: Message, scene: Scene) -> Self {
        Self {
            id: caption.id.replace("caption-", ""),
            caption: caption.in_language(summary.language),
            scene,
        }
    }
}
