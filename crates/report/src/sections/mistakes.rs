//! Which tool or field each model gets wrong, where answers are open.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
use shotclock_core::{CaseSet, open_answer};
use shotclock_record::Setup;
use shotclock_wording::{message, whole};

use crate::figures::summary::Summary;
use crate::tables::draft::{Column, Draft};

const SHOWN_PER_PLAYER: usize = 5;

/// How often one player's answer differed from the right one in one place.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Mistake {
    pub player: String,
    /// The tools that the right answer calls, if any.
    pub tool: String,
    /// A path such as `arguments.amount`. It is empty if the answers differ as wholes.
    pub field: String,
    pub count: u64,
}

/// Counts by player, tool and field.
#[derive(Default)]
pub(super) struct MistakeTally(BTreeMap<(usize, String, String), u64>);

impl MistakeTally {
    pub fn add(&mut self, set: &CaseSet, player: usize, right: &[u8], given: &[u8]) {
        let [right, given] = [right, given].map(|picks| set.named(&[], picks));
        for question in &set.questions {
            let tool = right
                .get(&question.id)
                .map(open_answer::tools_in)
                .unwrap_or_default()
                .join(", ");
            for path in open_answer::differences(
                &set.compared_part(&right, question),
                &set.compared_part(&given, question),
            ) {
                let field = if set.is_chat {
                    path
                } else {
                    format!("{}.{path}", question.id).trim_end_matches('.').into()
                };
                *self.0.entry((player, tool.clone(), field)).or_default() += 1;
            }
        }
    }

    /// The commonest come first.
    pub fn finish(self, setup: &Setup) -> Vec<Mistake> {
        let mistake = |((player, tool, field), count): ((usize, _, _), _)| Mistake {
            player: setup.entrants[player].name().into(),
            tool,
            field,
            count,
        };
        let mut mistakes: Vec<Mistake> = self.0.into_iter().map(mistake).collect();
        mistakes.sort_by_key(|mistake| Reverse(mistake.count));
        mistakes
    }
}

pub(super) fn table(summary: &Summary, mistakes: &[Mistake]) -> Draft {
    let rows = summary.models().flat_map(|model| {
        mistakes
            .iter()
            .filter(|row| row.player == model.name)
            .take(SHOWN_PER_PLAYER)
    });
    let mut columns = vec![Column::player(|row: &Mistake| &row.player)];
    if mistakes.iter().any(|row| !row.tool.is_empty()) {
        columns.push(Column::words(message!("column-tool"), |row: &Mistake| row.tool.clone()));
    }
    columns.extend([
        Column::words(message!("column-field"), |row: &Mistake| match row.field.as_str() {
            "" => message!("cell-whole-answer"),
            field => message!("verbatim", text = field),
        }),
        Column::figure(message!("column-cases"), |row: &Mistake| whole(row.count)),
    ]);
    Draft::new(message!("table-mistakes"), rows, columns)
}
