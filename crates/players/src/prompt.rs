//! Writes an ask as a chat model gets it, which is a prompt and a schema for the reply.

use serde_json::{Value, json};
use shotclock_core::{Ask, Choice, Question, QuestionTable, Row};

use crate::json::Object;

/// The field of a reply that holds a table's rows.
pub(crate) const ROWS: &str = "rows";
/// The field of a row that says which one it is.
pub(crate) const ROW_ID: &str = "situation";

/// Which limits a schema puts on the number of a table's rows. Servers differ in which they accept.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowLimits {
    None,
    AtLeastOne,
    /// There must be at least one row, and no more than the table has.
    Both,
}

/// The two messages of a chat request.
pub(crate) struct Messages {
    pub system: String,
    pub user: String,
}

/// Writes an ask, with only these `rows` of its table.
pub(crate) fn messages(ask: &Ask, state: &Value, rows: &[&Row]) -> Messages {
    let questions = questions_and_reply_form(ask, rows);
    if ask.is_state_last {
        Messages {
            system: format!("{}\n{questions}", ask.brief),
            user: format!("{state}{}", delay_in_words(ask)),
        }
    } else {
        Messages {
            system: ask.brief.clone(),
            user: format!("State:\n{state}\n{questions}"),
        }
    }
}

/// A line that tells the ask's delay, if that is told beside its state.
pub(crate) fn delay_in_words(ask: &Ask) -> String {
    ask.delay.map_or(String::new(), |delay| {
        format!(
            "\nTicks until your answer takes effect: {}, of {} ms each.",
            delay.answer_delay_ticks, delay.tick_ms
        )
    })
}

/// Adds the ask's delay to an object that holds its state, if that is told beside it.
pub(crate) fn with_delay(mut object: Value, ask: &Ask) -> Value {
    if let Some(delay) = ask.delay {
        object["answer_delay_ticks"] = delay.answer_delay_ticks.into();
        object["tick_ms"] = delay.tick_ms.into();
    }
    object
}

/// Options are listed in the order shown.
fn questions_and_reply_form(ask: &Ask, rows: &[&Row]) -> String {
    let mut text = String::new();
    let mut example_fields = placeholders(&ask.questions);
    if !ask.questions.is_empty() {
        text += &format!("\nQuestions:\n{}", list_questions(&ask.questions));
    }
    if let Some(table) = &ask.table {
        text += &format!(
            "\nQuestions for each situation:\n{}\nSituations:\n",
            list_questions(&table.columns)
        );
        text.extend(rows.iter().map(|row| format!("- {}: {}\n", row.id, row.text)));
        text += "\nGive one row for each situation listed.";
        let columns = placeholders(&table.columns).join(",");
        example_fields.push(format!(r#""{ROWS}":[{{"{ROW_ID}":"SITUATION_ID",{columns}}},...]"#));
    }
    text + &format!(
        "\nReply with one JSON object and nothing else: {{{}}}",
        example_fields.join(",")
    )
}

/// An option's id and text together, for wherever an API has no separate place for the id.
pub(crate) fn label(option: &Choice) -> String {
    if option.text.is_empty() {
        option.id.clone()
    } else {
        format!("{}: {}", option.id, option.text)
    }
}

fn list_questions(questions: &[Question]) -> String {
    let mut text = String::new();
    for question in questions {
        text += &format!("{}: {}\n", question.id, question.text);
        text.extend(question.options.iter().map(|option| format!("- {}\n", label(option))));
    }
    text
}

fn placeholders(questions: &[Question]) -> Vec<String> {
    questions
        .iter()
        .map(|question| format!(r#"{}:"OPTION_ID""#, json!(question.id)))
        .collect()
}

/// The reply's schema. It is the same however the options are shuffled, so that a provider compiles it once.
pub(crate) fn schema(ask: &Ask, row_limits: RowLimits) -> Value {
    let mut fields = question_fields(&ask.questions);
    if let Some(table) = &ask.table {
        fields.insert(ROWS.to_owned(), table_schema(table, row_limits));
    }
    closed_object(fields)
}

/// A table is an array of one small row type, since an object of a hundred fields is too large for some providers.
fn table_schema(table: &QuestionTable, row_limits: RowLimits) -> Value {
    let mut row_fields = Object::new();
    row_fields.insert(ROW_ID.to_owned(), one_of(table.rows.iter().map(|row| &row.id)));
    row_fields.extend(question_fields(&table.columns));
    let mut rows = json!({"type": "array", "items": closed_object(row_fields)});
    if row_limits != RowLimits::None {
        rows["minItems"] = 1.into();
    }
    if row_limits == RowLimits::Both {
        rows["maxItems"] = table.rows.len().into();
    }
    rows
}

fn question_fields(questions: &[Question]) -> Object {
    let options = |question: &Question| one_of(question.by_value().into_iter().map(|option| &option.id));
    questions
        .iter()
        .map(|question| (question.id.clone(), options(question)))
        .collect()
}

fn one_of<'a>(ids: impl Iterator<Item = &'a String>) -> Value {
    json!({"type": "string", "enum": ids.collect::<Vec<_>>()})
}

fn closed_object(properties: Object) -> Value {
    let required: Vec<_> = properties.keys().collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
