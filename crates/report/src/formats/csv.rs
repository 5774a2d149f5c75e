//! The standings for a spreadsheet: a row a player, with every figure unrounded.

use serde_json::{Map, Value};
use shotclock_wording::one_line;

use crate::report::Report;

impl Report {
    pub fn csv(&self) -> String {
        let origin = [
            ("run_date", &self.summary.date),
            ("shotclock_version", &self.summary.version),
        ];
        let origin = origin.map(|(key, value)| (key.to_owned(), Value::from(&**value)));
        let rows: Vec<Map<String, Value>> = self
            .summary
            .players
            .iter()
            .map(|player| flattened(serde_json::json!(player)))
            .map(|row| row.into_iter().chain(origin.clone()).collect())
            .collect();
        let mut headings: Vec<&String> = Vec::new();
        for key in rows.iter().flat_map(Map::keys) {
            if !headings.contains(&key) {
                headings.push(key);
            }
        }
        let mut sheet = csv::Writer::from_writer(Vec::new());
        let cells = |row: &Map<String, Value>| {
            headings
                .iter()
                .map(|key| row.get(*key).map_or(String::new(), cell))
                .collect()
        };
        let lines = [headings.iter().map(|key| as_text(key)).collect::<Vec<_>>()]
            .into_iter()
            .chain(rows.iter().map(cells));
        lines.for_each(|line| {
            sheet
                .write_record(line)
                .expect("the rows are of one length, and in memory")
        });
        String::from_utf8_lossy(&sheet.into_inner().unwrap_or_default()).into_owned()
    }
}

/// Nested objects become keys such as `latency_ms.p50`.
fn flattened(player: Value) -> Map<String, Value> {
    let mut flat = Map::new();
    for (key, value) in player.as_object().into_iter().flatten() {
        match value {
            _ if key == "by_label" => {}
            Value::Object(_) => flat.extend(
                flattened(value.clone())
                    .into_iter()
                    .map(|(part, value)| (format!("{key}.{part}"), value)),
            ),
            _ => drop(flat.insert(key.clone(), value.clone())),
        }
    }
    flat
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        Value::Array(items) => as_text(&items.iter().map(cell).collect::<Vec<_>>().join("; ")),
        other => other.to_string(),
    }
}

/// Marks text that a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
fn as_text(text: &str) -> String {
    let text = one_line(text);
    let risky = text.starts_with(|c: char| !c.is_alphabetic()) || ["true", "false"].contains(&&*text.to_lowercase());
    if risky { format!("'{text}") } else { text.into_owned() }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn names_stay_text() {
        assert_eq!(
            ["cpu", "=1+1", " @x", "-2", "007", "TRUE", "日本"].map(as_text),
            ["cpu", "'=1+1", "' @x", "'-2", "'007", "'TRUE", "日本"]
        );
    }
}
