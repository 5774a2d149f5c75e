//! Compiles and renders a template in this process.

use std::collections::HashSet;
use std::io::{self, Write};

use minijinja::value::{Kwargs, Serde};
use minijinja::{AutoEscape, Environment, Error, ErrorKind, State, UndefinedBehavior, Value};
use serde::{Deserialize, Serialize};
use serde_json::ser::{PrettyFormatter, Serializer};
use shotclock_core::{Ask, Question, Row, Tick};
use shotclock_wording::{Message, message};

/// The first line that a sandbox is sent. The second is the template, and each one after that is an ask's variables.
pub(crate) const OPENING: &str = "template";
/// The name under which the template is loaded.
const TEMPLATE: &str = "template";
/// Takes the `system` block out of what a template writes, and keeps it aside.
const WRAPPER: &str = r#"{% extends "template" %}{% block system %}{{ set_system(super()) }}{% endblock %}"#;
const SYSTEM: &str = "system";
/// This many instructions are enough for the largest ask, and take a fraction of a second. Making 64 bytes
/// of text counts as one.
const FUEL: u64 = 2_000_000;
const MAX_INDENT: usize = 16;

pub(crate) struct Compiled {
    environment: Environment<'static>,
    /// What errors call it.
    name: String,
    source: String,
}

/// What a template wrote, without the space at its ends.
#[derive(Serialize, Deserialize)]
pub struct Messages {
    /// Its `system` block, which is empty if it has none.
    pub system: String,
    pub user: String,
}

/// What a template can refer to. They are only ever values, so nothing in them is run as a template.
#[derive(Serialize)]
pub(crate) struct Variables<'a> {
    brief: &'a str,
    pub state: &'a serde_json::Value,
    questions: &'a [Question],
    pub table: Option<Table<'a>>,
    pub reply_form: String,
    state_last: bool,
    answer_delay_ticks: Option<Tick>,
    tick_ms: Option<f64>,
}

#[derive(Serialize)]
pub(crate) struct Table<'a> {
    pub rows: Vec<&'a Row>,
    columns: &'a [Question],
}

impl<'a> Variables<'a> {
    pub fn of(ask: &'a Ask) -> Self {
        Self {
            brief: &ask.brief,
            state: &ask.state,
            questions: &ask.questions,
            table: ask.table.as_ref().map(|table| Table {
                rows: table.rows.iter().collect(),
                columns: &table.columns,
            }),
            reply_form: String::new(),
            state_last: ask.is_state_last,
            answer_delay_ticks: ask.delay.map(|delay| delay.answer_delay_ticks),
            tick_ms: ask.delay.map(|delay| delay.tick_ms),
        }
    }
}

impl Compiled {
    pub fn new(name: &str, source: &str) -> Result<Self, Message> {
        let mut environment = Environment::new();
        environment.set_auto_escape_callback(|_| AutoEscape::None);
        // A misspelt name would otherwise be paid for as an empty text. `{% if name %}` is still allowed.
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        environment.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        environment.set_fuel(Some(FUEL));
        environment.add_filter("tojson", to_json);
        environment.add_function("set_system", |state: &mut State, text: Value| {
            state.set_temp(SYSTEM, text);
            String::new()
        });
        let mut template = Self {
            environment,
            name: name.to_owned(),
            source: source.to_owned(),
        };
        let environment = &mut template.environment;
        let added = environment.add_template_owned(TEMPLATE, template.source.clone());
        let added = added.and_then(|()| environment.add_template("wrapper", WRAPPER));
        added.map_err(|why| template.explain(&why))?;
        Ok(template)
    }

    pub fn render(&self, variables: &impl Serialize) -> Result<Messages, Message> {
        let wrapper = self.environment.get_template("wrapper");
        let written = wrapper.and_then(|wrapper| wrapper.render_captured(Serde(variables)));
        let written = written.map_err(|why| self.explain(&why))?;
        let system = written.state().get_temp(SYSTEM).unwrap_or_default();
        let messages = Messages {
            system: system.as_str().unwrap_or_default().trim().to_owned(),
            user: written.output().trim().to_owned(),
        };
        if messages.user.is_empty() {
            return Err(message!("template-empty", name = &self.name));
        }
        Ok(messages)
    }

    fn variables(&self) -> HashSet<String> {
        let template = self.environment.get_template(TEMPLATE);
        template.map(|it| it.undeclared_variables(false)).unwrap_or_default()
    }

    /// Names the line of the innermost cause, since a failure inside a block or a macro is wrapped in another.
    fn explain(&self, error: &Error) -> Message {
        let causes = std::iter::successors(Some(error), |&error| std::error::Error::source(error)?.downcast_ref());
        let cause = causes.filter(|cause| cause.name() == Some(TEMPLATE)).last();
        let cause = cause.unwrap_or(error);
        let number = cause.line().unwrap_or(1);
        let line = self.source.lines().nth(number - 1).unwrap_or_default().trim();
        let what = match (cause.kind(), cause.detail()) {
            (ErrorKind::OutOfFuel, _) => message!("template-out-of-fuel"),
            (kind, Some(detail)) => Message::verbatim(format!("{kind}: {detail}")),
            (kind, None) => Message::verbatim(kind.to_string()),
        };
        let (number, line) = (number.to_string(), format!("{line:.120}"));
        let why = message!("template-error", name = &self.name, number, what, line);
        match cause.kind() {
            ErrorKind::UndefinedError => message!("template-undefined", why),
            _ => why,
        }
    }
}

impl Messages {
    /// Both parts as one text, for an API that has no messages.
    pub(crate) fn joined(self) -> String {
        if self.system.is_empty() {
            self.user
        } else {
            format!("{}\n\n{}", self.system, self.user)
        }
    }
}

/// Jinja's own filter escapes for HTML, which would cost tokens and garble the text for a model.
fn to_json(value: &Value, indent: Option<usize>, named: Kwargs) -> Result<String, Error> {
    let indent = indent.or(named.get("indent")?);
    if value.is_undefined() {
        return Err(ErrorKind::UndefinedError.into());
    }
    let invalid = |why: serde_json::Error| Error::new(ErrorKind::InvalidOperation, why.to_string());
    let mut value = value.clone();
    if named.get::<Option<bool>>("sort_keys")? == Some(true) {
        let mut sorted = serde_json::to_value(&value).map_err(invalid)?;
        sorted.sort_all_objects();
        value = Serde(sorted).into();
    }
    let mut json = Vec::new();
    let written = match indent.map(|width| " ".repeat(width.min(MAX_INDENT))) {
        None => serde_json::to_writer(&mut json, &value),
        Some(indent) => {
            let formatter = PrettyFormatter::with_indent(indent.as_bytes());
            value.serialize(&mut Serializer::with_formatter(&mut json, formatter))
        }
    };
    written.map_err(invalid)?;
    Ok(String::from_utf8_lossy(&json).into_owned())
}

/// Serves a template until the input ends.
pub(crate) fn serve(template: &str, asks: impl Iterator<Item = String>) -> io::Result<()> {
    let [name, source]: [String; 2] = serde_json::from_str(template)?;
    let compiled = Compiled::new(&name, &source);
    reply(compiled.as_ref().map(Compiled::variables))?;
    let Ok(compiled) = compiled else { return Ok(()) };
    for line in asks {
        let variables = serde_json::from_str::<serde_json::Value>(&line)
            .map_err(|why| message!("template-bad-state", name = &name, why = why.to_string()));
        reply(variables.and_then(|variables| compiled.render(&variables)))?;
    }
    Ok(())
}

fn reply(outcome: Result<impl Serialize, impl Serialize>) -> io::Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut output, &outcome)?;
    writeln!(output)?;
    output.flush()
}
