//! Writes an ask as a chat model gets it, which is a prompt and a schema for the reply.

use serde_json::{Value, json};
use shotclock_core::call::Spec;
use shotclock_core::{Ask, Question, QuestionTable, Result, Row};
use shotclock_core::{QuestionKind, open_answer};
use shotclock_wording::Message;

use crate::api::RowLimits;
use crate::json::Object;
use crate::template::{Messages, Template, Variables};

pub(crate) const CHAT_TEMPLATE: &str = include_str!("../templates/chat.jinja");
/// The field of a reply that holds a table's rows.
pub(crate) const ROWS: &str = "rows";
pub(crate) const ROW_ID: &str = "situation";

/// How one player's asks are put to a chat model.
pub struct ChatPrompt {
    template: Template,
    /// Whether the model is asked for a short reason before its answer.
    asks_for_reason: bool,
}

impl ChatPrompt {
    /// Sets up a player's wording, which is the default unless it has `prompt=` or `reason=`.
    pub fn of(spec: &Spec) -> Result<Self> {
        Ok(Self {
            template: Template::of(spec, CHAT_TEMPLATE)?,
            asks_for_reason: spec.switch("reason")?.unwrap_or(false),
        })
    }

    pub(crate) fn is_changed(&self) -> bool {
        self.asks_for_reason || matches!(self.template, Template::Own(_))
    }

    /// Writes an ask as it is first sent.
    pub fn messages(&self, ask: &Ask) -> Result<Messages, Message> {
        self.render(ask, Variables::of(ask))
    }

    /// Writes the reply that gives these picks, as a model is asked to. There is none if a pick or the reason is missing.
    pub fn reply(&self, ask: &Ask, picks: &[u8], reason: Option<&str>) -> Option<String> {
        let open = ask.is_open().then(|| ask.option_ids(picks));
        let mut picks = picks.iter();
        let mut answer_to = |question: &Question| {
            if let Some(open) = &open {
                return Some((
                    question.id.clone(),
                    open_answer::written(open.get(&question.id)?).into(),
                ));
            }
            let pick = *picks.next()?;
            let option = question.options.iter().find(|option| option.value == pick)?;
            Some((question.id.clone(), json!(option.id)))
        };
        let mut reply = Object::new();
        if let Some(field) = self.reason_field(ask) {
            reply.insert(field, reason?.into());
        }
        reply.extend(ask.questions.iter().map(&mut answer_to).collect::<Option<Object>>()?);
        if let Some(table) = &ask.table {
            let row = |row: &Row| {
                let id = Some((ROW_ID.to_owned(), json!(row.id)));
                let fields = [id].into_iter().chain(table.columns.iter().map(&mut answer_to));
                fields.collect::<Option<Object>>()
            };
            reply.insert(ROWS.to_owned(), table.rows.iter().map(row).collect::<Option<Value>>()?);
        }
        Some(json!(reply).to_string())
    }

    pub(crate) fn render(&self, ask: &Ask, mut variables: Variables) -> Result<Messages, Message> {
        variables.reply_form = self.reply_form(ask);
        self.template.render(&variables)
    }

    /// The field that holds the reason, if one is asked for. A question may have the usual name already.
    pub(crate) fn reason_field(&self, ask: &Ask) -> Option<String> {
        let is_free = |name: &String| !ask.questions.iter().any(|it| it.id.eq_ignore_ascii_case(name));
        let mut names = std::iter::successors(Some("reason".to_owned()), |name| Some(format!("_{name}")));
        self.asks_for_reason.then(|| names.find(is_free))?
    }

    fn reply_form(&self, ask: &Ask) -> String {
        // No schema constrains the reason, so a small model would copy a placeholder in capitals as it stands.
        let reason = |name| format!(r#""{name}":"Because ... (one short sentence)""#);
        let placeholder = |question: &Question| {
            let form = if question.kind == QuestionKind::Open {
                "VALUE"
            } else {
                "OPTION_ID"
            };
            format!(r#"{}:"{form}""#, json!(question.id))
        };
        let mut fields = Vec::from_iter(self.reason_field(ask).map(reason));
        fields.extend(ask.questions.iter().map(placeholder));
        if let Some(table) = &ask.table {
            let columns = Vec::from_iter(table.columns.iter().map(placeholder)).join(",");
            fields.push(format!(r#""{ROWS}":[{{"{ROW_ID}":"SITUATION_ID",{columns}}},...]"#));
        }
        format!("{{{}}}", fields.join(","))
    }

    /// The reply's schema. It is the same however the options are shuffled, so that a provider compiles it once.
    pub(crate) fn schema(&self, ask: &Ask, row_limits: RowLimits) -> Value {
        // A model writes the fields in this order, so its answer can follow from its reason.
        let mut fields = Object::from_iter(self.reason_field(ask).map(|name| (name, json!({"type": "string"}))));
        fields.extend(ask.questions.iter().map(question_field));
        if let Some(table) = &ask.table {
            fields.insert(ROWS.to_owned(), table_schema(table, row_limits));
        }
        closed_object(fields)
    }
}

/// A table is an array of one small row type, since an object of a hundred fields is too large for some providers.
fn table_schema(table: &QuestionTable, row_limits: RowLimits) -> Value {
    let mut row_fields = Object::new();
    row_fields.insert(ROW_ID.to_owned(), one_of(table.rows.iter().map(|row| &row.id)));
    row_fields.extend(table.columns.iter().map(question_field));
    let mut rows = json!({"type": "array", "items": closed_object(row_fields)});
    if row_limits != RowLimits::None {
        rows["minItems"] = 1.into();
    }
    if row_limits == RowLimits::Both {
        rows["maxItems"] = table.rows.len().into();
    }
    rows
}

fn question_field(question: &Question) -> (String, Value) {
    if question.kind == QuestionKind::Open {
        return (question.id.clone(), json!({"type": "string"}));
    }
    let ids = question.by_value().into_iter().map(|option| &option.id);
    (question.id.clone(), one_of(ids))
}

fn one_of<'a>(ids: impl Iterator<Item = &'a String>) -> Value {
    json!({"type": "string", "enum": ids.collect::<Vec<_>>()})
}

fn closed_object(properties: Object) -> Value {
    let required: Vec<_> = properties.keys().collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}
