//! The part of a report that depends on the kind of experiment.

use shotclock_core::ClockKind;
use shotclock_wording::{Message, message};

use crate::charts::chart::Chart;
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::findings::conditions::conditions;
use crate::tables::draft::Draft;
use crate::tables::matches;

/// What one kind of experiment says about a run that has at least one finished seed.
pub(crate) trait Section {
    /// The sentences that answer the experiment's question.
    fn findings(&self, summary: &Summary) -> Vec<Message>;

    /// The sentences that say why one player did as it did.
    fn explanation(&self, _summary: &Summary, _player: &Standing) -> Vec<Message> {
        Vec::new()
    }

    /// The task, the clock and the sample.
    fn conditions(&self, summary: &Summary) -> Vec<Message> {
        conditions(summary, self.measures(summary))
    }

    /// The tables that go before those that every report has.
    fn tables(&self, summary: &Summary) -> Vec<Draft>;

    /// The charts that go before those that every report has.
    fn charts(&self, summary: &Summary) -> Vec<Chart>;

    fn match_table(&self, summary: &Summary) -> Draft {
        matches::all(summary)
    }

    fn measures(&self, summary: &Summary) -> Message {
        match (summary.clock, summary.deadline_ms) {
            (ClockKind::Paused, None) => message!("measures-judgement"),
            (ClockKind::Paused, Some(_)) => message!("measures-judgement-in-time"),
            _ => message!("measures-judgement-and-speed"),
        }
    }
}
