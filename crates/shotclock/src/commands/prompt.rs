//! `template`, and `--print-request`.

use std::fmt;

use serde::Serialize;
use serde_json::Value;
use shotclock_arena::{RequestPreview, RunPlan};
use shotclock_core::{Error, Result};
use shotclock_players::{Spec, default_template};
use shotclock_wording::{message, one_line};

use crate::terminal;

#[derive(Serialize)]
struct Previews {
    requests: Vec<RequestPreview>,
}

pub fn template(player: Option<&str>) -> Result<()> {
    let spec = player.map(str::parse::<Spec>).transpose()?;
    terminal::print(&default_template(spec.as_ref())?, false)
}

pub fn print_requests(plan: &RunPlan, json: bool) -> Result<()> {
    let requests = plan.first_requests()?;
    if requests.is_empty() {
        return Err(Error::Input(message!("prompt-no-request")));
    }
    terminal::print(&Previews { requests }, json)
}

impl fmt::Display for Previews {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for RequestPreview { player, channel, body } in &self.requests {
            writeln!(f, "# The first {} of {}\n", channel.name(), one_line(player))?;
            write_texts(f, "", &serde_json::from_str(body).unwrap_or_default())?;
            writeln!(f, "The whole body:\n{}\n", one_line(body))?;
        }
        Ok(())
    }
}

/// Writes out each text that a template may have written, since a body shows it only with escapes.
fn write_texts(f: &mut fmt::Formatter, path: &str, value: &Value) -> fmt::Result {
    const FIELDS: [&str; 5] = [".content", ".system", ".input", ".state", "].text"];
    match value {
        Value::Object(fields) => fields
            .iter()
            .try_for_each(|(key, field)| write_texts(f, &format!("{path}.{key}"), field)),
        Value::Array(items) => (0..)
            .zip(items)
            .try_for_each(|(place, item)| write_texts(f, &format!("{path}[{place}]"), item)),
        Value::String(text) if !path.starts_with(".questions") && FIELDS.iter().any(|field| path.ends_with(field)) => {
            writeln!(f, "{}:", one_line(&path[1..]))?;
            text.lines()
                .try_for_each(|line| writeln!(f, "    {}", one_line(line)))?;
            writeln!(f)
        }
        _ => Ok(()),
    }
}
