//! Says which rows and columns of a file of cases are used, for both the estimate and the report.

use shotclock_core::CaseQuestion;
use shotclock_core::{CaseSet, Conflict, Copies, WithheldColumn};
use shotclock_wording::with_commas;
use shotclock_wording::{Message, message, shortlist};

const CONFLICTS_NAMED: usize = 5;
const QUESTIONS_COUNTED: usize = 3;
/// A question with more options than this lists only the rarest.
const OPTIONS_COUNTED: usize = 8;

/// Returns a sentence on the columns that are sent, and others on any columns and rows that are not.
pub fn describe_cases(set: &CaseSet) -> Vec<Message> {
    let question = |question: &CaseQuestion| match question.options.len() {
        0 => message!("cases-open-question", id = &question.id),
        options => message!("cases-question", id = &question.id, options),
    };
    let questions: Vec<Message> = set.questions.iter().map(question).collect();
    let mut lines = vec![match (set.is_chat, set.compared.is_empty()) {
        (true, true) => message!("cases-chat"),
        (true, false) => message!("cases-chat-parts", parts = set.compared.join("`, `")),
        _ => message!(
            "cases-sent",
            columns = set.sent.join(", "),
            questions = shortlist(questions)
        ),
    }];
    if set.is_graded_by_agreement() {
        lines.push(message!("cases-agreement", count = set.without_label));
        lines.extend((set.without_answer > 0).then(|| message!("cases-asked-again", count = set.without_answer)));
    }
    lines.extend(
        set.questions
            .iter()
            .zip(&set.label_counts)
            .take(QUESTIONS_COUNTED)
            .map(describe_options),
    );
    let merged = |spellings: &Vec<String>| message!("cases-merged-spellings", spellings = spellings.join("`, `"));
    lines.extend(set.merged_spellings.iter().map(merged));
    let mut not_chosen = Vec::new();
    for WithheldColumn { column, reveals } in &set.withheld {
        match reveals {
            Some(label) => lines.push(message!("cases-withheld-leak", column, label)),
            None => not_chosen.push(column.as_str()),
        }
    }
    lines.extend((!not_chosen.is_empty()).then(|| message!("cases-withheld", columns = not_chosen.join(", "))));
    if set.unlabelled > 0 {
        lines.push(message!(
            "cases-unlabelled",
            count = set.unlabelled,
            lines = first_lines(&set.unlabelled_lines, set.unlabelled)
        ));
    }
    lines.extend(set.copies.iter().flat_map(describe_copies));
    lines
}

fn describe_options((question, counts): (&CaseQuestion, &Vec<u64>)) -> Message {
    let mut counted: Vec<_> = question.options.iter().zip(counts).collect();
    let mut sentence = message!("cases-options");
    if counted.len() > OPTIONS_COUNTED {
        counted.sort_by_key(|&(_, count)| count);
        counted.truncate(OPTIONS_COUNTED / 2);
        sentence = message!("cases-rarest-options");
    }
    let counted = counted
        .iter()
        .map(|&(option, &count)| message!("cases-option-count", option = &option.id, count));
    sentence
        .with("id", &question.id)
        .with("options", with_commas(counted.collect()))
}

fn describe_copies(copies: &Copies) -> Vec<Message> {
    let mut lines = Vec::from_iter((copies.count > 0).then(|| match copies.are_kept {
        true => message!("cases-copies-kept", count = copies.count),
        false => message!("cases-copies-left-out", count = copies.count),
    }));
    if copies.conflict_count > 0 {
        let first_line = |conflict: &Conflict| conflict.labels.iter().map(|label| label.line).min();
        let named: Vec<u64> = copies
            .conflicts
            .iter()
            .filter_map(first_line)
            .take(CONFLICTS_NAMED)
            .collect();
        lines.push(message!(
            "cases-copies-conflict",
            count = copies.conflict_count,
            lines = first_lines(&named, copies.conflict_count)
        ));
    }
    lines
}

/// Lists the first of `count` lines of a file.
pub fn first_lines(lines: &[u64], count: u64) -> String {
    let more = (count > lines.len() as u64).then(|| "...".to_owned());
    Vec::from_iter(lines.iter().map(u64::to_string).chain(more)).join(", ")
}
