//! How a run of cases is reported.

use serde_json::{Map, Value};
use shotclock_core::open_answer;
use shotclock_core::{Conflict, RivalLabel, Role};
use shotclock_verdict::{Comparison, describe_cases};
use shotclock_wording::{Message, NO_VALUE, cost, message, millis, percent, shortlist, whole};

use super::case_findings::{CONFIDENT, CaseFindings, ConfusionCount, SuspectCase};
use crate::charts::chart::Chart;
use crate::figures::match_line::MatchLine;
use crate::figures::standing::Standing;
use crate::figures::summary::Summary;
use crate::findings::conditions::with_details;
use crate::sections::by_label;
use crate::sections::calibration;
use crate::sections::case_rows::CaseAnswer;
use crate::sections::mistakes;
use crate::sections::section::Section;
use crate::tables::common::{PlayerColumn, mean_score, standings};
use crate::tables::draft::{Column, Draft};

const CONFUSIONS_PER_PLAYER: usize = 3;
const COMPARISONS_SHOWN: usize = 28;
const CONFLICTS_SHOWN: usize = 20;
const CHARS_SHOWN: usize = 60;

impl Section for CaseFindings {
    fn findings(&self, summary: &Summary) -> Vec<Message> {
        if summary.models().next().is_none() {
            return vec![message!("verdict-no-model")];
        }
        self.cautions.clone()
    }

    fn conditions(&self, summary: &Summary) -> Vec<Message> {
        let scoring = match summary.deadline_ms {
            Some(deadline) if summary.is_agreement() => message!("cases-agreed-in-time", deadline = millis(deadline)),
            None if summary.is_agreement() => message!("cases-agreed"),
            Some(deadline) => message!("cases-scored-in-time", deadline = millis(deadline)),
            None => message!("cases-scored"),
        };
        let mut sample = if summary.seeds == self.set.count {
            message!("cases-all")
        } else if summary.seeds == summary.seeds_planned {
            message!("cases-some", used = whole(summary.seeds))
        } else {
            message!(
                "cases-unfinished",
                used = whole(summary.seeds),
                planned = whole(summary.seeds_planned)
            )
        };
        sample = sample
            .with("count", whole(self.set.count))
            .with("seed", summary.first_seed.to_string());
        let is_shuffled = summary.settings.iter().any(|(_, value)| value > 0);
        let sample = with_details(summary, sample, is_shuffled.then(|| message!("cases-options-shuffled")));
        let first = message!("cases-conditions", file = &self.set.file, sample, scoring);
        [first].into_iter().chain(describe_cases(&self.set)).collect()
    }

    fn tables(&self, summary: &Summary) -> Vec<Draft> {
        let is_uneven = summary.players.iter().any(|player| player.matches != summary.seeds);
        let results = |_: &[&Standing]| {
            let figure =
                |label, key: &'static str| PlayerColumn::optional(label, percent, move |player| player.figure(key));
            let mut columns = Vec::from(mean_score(summary));
            columns.extend((!summary.is_agreement()).then(|| figure(message!("column-accuracy"), "accuracy")));
            columns.extend(
                self.has_label_tables()
                    .then(|| figure(message!("column-macro-f1"), "macro_f1")),
            );
            columns.extend(
                is_uneven.then(|| PlayerColumn::figure(message!("column-cases"), |player| whole(player.matches))),
            );
            columns
        };
        let has_prices = summary.models().any(|model| model.cost_per_1000_usd > Some(0.0));
        let cost_column = || {
            has_prices.then(|| {
                PlayerColumn::optional(message!("column-cost-per-1000"), cost, |player| {
                    player.cost_per_1000_usd
                })
            })
        };
        let mut tables = standings(summary, results, cost_column);
        tables.extend([comparisons(summary), mistakes::table(summary, &self.mistakes)]);
        if self.has_label_tables() {
            tables.extend([by_label::table(summary), self.commonest_confusions(summary)]);
        }
        tables.extend([
            self.suspects_table(summary),
            self.conflicts_table(),
            calibration::table(&self.calibration),
        ]);
        tables
    }

    fn match_table(&self, summary: &Summary) -> Draft {
        let columns = vec![
            Column::figure(message!("column-answer-id"), |line: &MatchLine| line.id.to_string()),
            Column::words(message!("column-player"), |line: &MatchLine| line.seats.concat()),
            Column::figure(message!("column-score"), |line: &MatchLine| {
                line.scores[0].merit.to_string()
            }),
        ];
        Draft::new(message!("table-answers"), &summary.matches, columns)
    }

    fn charts(&self, summary: &Summary) -> Vec<Chart> {
        Vec::from_iter(calibration::chart(summary, &self.calibration))
    }
}

/// The models, compared in pairs on the cases that both answered.
fn comparisons(summary: &Summary) -> Draft {
    let is_model = |name: &String| summary.models().any(|model| model.name == *name);
    let of_models = summary
        .ranking
        .comparisons
        .iter()
        .filter(|pair| is_model(&pair.leader) && is_model(&pair.trailer));
    let columns = vec![
        Column::words(message!("column-leader"), |pair: &Comparison| pair.leader.clone()),
        Column::words(message!("column-trailer"), |pair: &Comparison| pair.trailer.clone()),
        Column::figure(message!("column-lead"), |pair: &Comparison| {
            format!("{:.1}", pair.gap * 100.0)
        }),
        Column::words(message!("column-decided"), |pair: &Comparison| {
            if pair.decided {
                message!("cell-yes")
            } else {
                message!("cell-not-yet")
            }
        }),
    ];
    Draft::new(
        message!("table-comparisons"),
        of_models.take(COMPARISONS_SHOWN),
        columns,
    )
    .with_note(summary.is_agreement().then(|| message!("note-by-labels")))
}

impl CaseFindings {
    fn has_label_tables(&self) -> bool {
        !self.set.is_open() && !self.set.is_graded_by_agreement()
    }

    fn commonest_confusions(&self, summary: &Summary) -> Draft {
        let mut rows = Vec::new();
        for model in summary.models() {
            let is_mistake = |row: &&ConfusionCount| {
                row.player == model.name && row.answer.as_ref().is_some_and(|answer| *answer != row.label)
            };
            let mut mistakes: Vec<_> = self.confusions.iter().filter(is_mistake).collect();
            mistakes.sort_by_key(|row| std::cmp::Reverse(row.count));
            rows.extend(mistakes.into_iter().take(CONFUSIONS_PER_PLAYER));
        }
        let mut columns = vec![
            Column::player(|row: &ConfusionCount| &row.player),
            Column::words(message!("column-label"), |row: &ConfusionCount| row.label.clone()),
            Column::words(message!("column-answer"), |row: &ConfusionCount| {
                row.answer.clone().unwrap_or_default()
            }),
            Column::figure(message!("column-cases"), |row: &ConfusionCount| whole(row.count)),
        ];
        if self.set.questions.len() > 1 {
            columns.insert(
                1,
                Column::words(message!("column-question"), |row: &ConfusionCount| row.question.clone()),
            );
        }
        Draft::new(message!("table-confusions"), rows, columns)
    }

    fn conflicts_table(&self) -> Draft {
        let conflicts = self.set.copies.iter().flat_map(|copies| &copies.conflicts);
        let labelled = |label: &RivalLabel| {
            message!(
                "cell-rival-label",
                label = &label.label,
                rows = label.rows,
                line = label.line.to_string()
            )
        };
        let columns = vec![
            Column::words(message!("column-label"), |conflict: &Conflict| {
                shortlist(conflict.labels.iter().take(1).map(labelled).collect())
            }),
            Column::words(message!("column-other-labels"), |conflict: &Conflict| {
                shortlist(conflict.labels.iter().skip(1).map(labelled).collect())
            }),
        ];
        let note = self.set.copies.as_ref().is_some_and(|copies| !copies.are_kept);
        Draft::new(message!("table-conflicts"), conflicts.take(CONFLICTS_SHOWN), columns)
            .with_note(note.then(|| message!("note-conflicts")))
    }

    fn suspects_table(&self, summary: &Summary) -> Draft {
        // One model's ordinary mistakes say nothing about the labels.
        let has_several_models = summary.models().count() > 1;
        let is_sure = |answer: &CaseAnswer| answer.confidence >= Some(CONFIDENT);
        let rows = self
            .suspects
            .iter()
            .filter(|suspect| has_several_models || suspect.case.answers.iter().any(is_sure));
        let columns = vec![
            Column::figure(message!("column-line"), |suspect: &SuspectCase| {
                suspect.case.line.to_string()
            }),
            Column::words(message!("column-case"), |suspect: &SuspectCase| {
                shortened(&suspect.case.text())
            }),
            match summary.is_agreement() {
                true => Column::words(message!("column-reference"), |suspect: &SuspectCase| {
                    joined(&suspect.case.reference)
                }),
                false => Column::words(message!("column-label"), |suspect: &SuspectCase| {
                    joined(&suspect.case.labels)
                }),
            },
            Column::words(message!("column-answer"), likeliest_correction),
        ];
        let rows: Vec<_> = rows.collect();
        let note = message!(
            "note-suspects",
            shown = rows.len(),
            all = whole(self.all_wrong),
            confident = whole(self.confidently_wrong)
        );
        match summary.is_agreement() {
            true => Draft::new(message!("table-disagreements"), self.suspects.iter(), columns),
            false => Draft::new(message!("table-suspects"), rows, columns).with_note(Some(note)),
        }
    }
}

/// The wrong answer that most models gave, or else the one that a model was surest of.
fn likeliest_correction(suspect: &SuspectCase) -> Message {
    let models = || suspect.case.answers.iter().filter(|answer| answer.role == Role::Model);
    let wrong = || models().filter(|answer| !answer.is_right && !answer.answer.is_empty());
    let givers = |answer: &Map<String, Value>| wrong().filter(|other| other.answer == *answer).count();
    let surest = wrong().max_by(|a, b| a.confidence.unwrap_or(0.0).total_cmp(&b.confidence.unwrap_or(0.0)));
    match (wrong().max_by_key(|given| givers(&given.answer)), surest) {
        (Some(given), _) if suspect.all_wrong => {
            message!(
                "cell-answered-by-some",
                answer = joined(&given.answer),
                some = givers(&given.answer) as u64,
                all = models().count() as u64
            )
        }
        (_, Some(given)) => {
            let confidence = percent(given.confidence.unwrap_or(0.0));
            message!(
                "cell-answered-surely",
                answer = joined(&given.answer),
                player = &given.player,
                confidence
            )
        }
        _ => Message::verbatim(NO_VALUE),
    }
}

fn joined(ids: &Map<String, Value>) -> String {
    ids.values()
        .map(|part| shortened(&open_answer::written(part)))
        .collect::<Vec<_>>()
        .join(", ")
}

pub(crate) fn shortened(text: &str) -> String {
    let start: String = text.chars().take(CHARS_SHOWN).collect();
    if start.len() < text.len() { start + "…" } else { start }
}
