//! Says which rows and columns of a file of cases are used, for both the estimate and the report.

use shotclock_core::{CaseSet, WithheldColumn};
use shotclock_wording::{Message, message, shortlist};

/// Returns a sentence on the columns that are sent, and others on any columns and rows that are not.
pub fn describe_cases(set: &CaseSet) -> Vec<Message> {
    let question = |question: &shotclock_core::CaseQuestion| {
        message!(
            "cases-question",
            id = &question.id,
            options = question.options.len() as u64
        )
    };
    let questions: Vec<Message> = set.questions.iter().map(question).collect();
    let mut lines = vec![message!(
        "cases-sent",
        columns = set.sent.join(", "),
        questions = shortlist(questions)
    )];
    let mut not_chosen = Vec::new();
    for WithheldColumn { column, reveals } in &set.withheld {
        match reveals {
            Some(label) => lines.push(message!("cases-withheld-leak", column = column, label = label)),
            None => not_chosen.push(column.as_str()),
        }
    }
    lines.extend((!not_chosen.is_empty()).then(|| message!("cases-withheld", columns = not_chosen.join(", "))));
    if set.unlabelled > 0 {
        let numbers: Vec<String> = set.unlabelled_lines.iter().map(u64::to_string).collect();
        let more = if set.unlabelled > numbers.len() as u64 {
            ", ..."
        } else {
            ""
        };
        lines.push(message!(
            "cases-unlabelled",
            count = set.unlabelled,
            lines = numbers.join(", ") + more
        ));
    }
    lines
}
