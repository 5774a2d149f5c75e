//! An ask as a chat model gets it: a prompt, and a schema for the reply.

use serde_json::{Value, json};
use shotclock_core::{Ask, Choice, Question, Row};

use crate::reply::Object;

/// The field that holds a table's rows, and the field of a row that says which one it is.
pub(crate) const ROWS: &str = "rows";
pub(crate) const ROW_ID: &str = "situation";

/// The user's turn, asking for `rows` of the ask's table. Options are listed in the order shown.
pub(crate) fn wording(ask: &Ask, state: &Value, rows: &[&Row]) -> String {
    let mut text = format!("State:\n{state}\n");
    let mut form = blanks(&ask.questions);
    if !ask.questions.is_empty() {
        text += &format!("\nQuestions:\n{}", listing(&ask.questions));
    }
    if let Some(table) = &ask.table {
        text += &format!("\nQuestions for each situation:\n{}\nSituations:\n", listing(&table.columns));
        text.extend(rows.iter().map(|row| format!("- {}: {}\n", row.id, row.text)));
        text += "\nGive one row for each situation listed.";
        form.push(format!(r#""{ROWS}":[{{"{ROW_ID}":"SITUATION_ID",{}}},...]"#, blanks(&table.columns).join(",")));
    }
    text + &format!("\nReply with one JSON object and nothing else: {{{}}}", form.join(","))
}

/// An option's id and text, for wherever an API has no separate place for the id.
pub(crate) fn label(option: &Choice) -> String {
    if option.text.is_empty() { option.id.clone() } else { format!("{}: {}", option.id, option.text) }
}

fn listing(questions: &[Question]) -> String {
    let options =
        |question: &Question| question.options.iter().map(|o| format!("- {}\n", label(o))).collect::<String>();
    questions.iter().map(|question| format!("{}: {}\n{}", question.id, question.text, options(question))).collect()
}

fn blanks(questions: &[Question]) -> Vec<String> {
    questions.iter().map(|question| format!(r#""{}":"OPTION_ID""#, question.id)).collect()
}

/// The same for every ask of one shape, so that a provider compiles it once. A table is an array of one small row
/// type, since an object of a hundred fields is too large a grammar for some.
pub(crate) fn schema(ask: &Ask, bound_rows: bool) -> Value {
    let rows = ask.table.iter().map(|table| {
        let id = (ROW_ID.to_owned(), one_of(table.rows.iter().map(|row| &row.id)));
        let row = object([id].into_iter().chain(table.columns.iter().map(property)).collect());
        let mut rows = json!({"type": "array", "items": row, "minItems": 1});
        if bound_rows {
            rows["maxItems"] = table.rows.len().into();
        }
        (ROWS.to_owned(), rows)
    });
    object(ask.questions.iter().map(property).chain(rows).collect())
}

fn property(question: &Question) -> (String, Value) {
    (question.id.clone(), one_of(question.by_value().into_iter().map(|option| &option.id)))
}

fn one_of<'a>(ids: impl Iterator<Item = &'a String>) -> Value {
    json!({"type": "string", "enum": ids.collect::<Vec<_>>()})
}

fn object(properties: Object) -> Value {
    let required: Vec<_> = properties.keys().collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
