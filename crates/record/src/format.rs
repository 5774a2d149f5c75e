//! The versions of the run file's format, and the migrations between them.

use rusqlite::Connection;
use serde_json::{Map, Value, json};

use crate::texts::whole;

/// "SHOT", which marks a database as a run.
pub(crate) const APPLICATION_ID: i32 = 0x5348_4f54;
pub(crate) const VERSION: i32 = 3;
const SCHEMA: &str = include_str!("schema.sql");
/// The tables that were added since format 1, each with the first format that has it.
const ADDED_TABLES: [(i32, &str); 3] = [(2, "cases"), (3, "texts"), (3, "given_labels")];

/// Each column that format 1 lacked: the format that added it, its table, its name and its type.
const ADDED_COLUMNS: [(i32, &str, &str, &str); 11] = [
    (2, "seeds", "players", "INTEGER"),
    (2, "run", "prices", "TEXT"),
    (2, "requests", "assumed_usd", "REAL"),
    (2, "replies", "host", "TEXT"),
    (2, "replies", "server_us", "INTEGER"),
    (3, "cases", "logged", "TEXT"),
    (3, "replies", "cached_tokens", "INTEGER"),
    (3, "replies", "lag_us", "INTEGER"),
    (3, "replies", "reply_base", "INTEGER"),
    (3, "requests", "request_base", "INTEGER"),
    (3, "readings", "reading_base", "INTEGER"),
];

/// The release that began a run. 0.2.0 called itself 0.1.0, and is known by a comment that only its schema has.
pub(crate) const RELEASE: &str = "
    SELECT iif(program = '0.1.0' AND sql LIKE '%since format 1%', '0.2.0', program)
    FROM run, sqlite_schema WHERE name = 'run'";

/// Brings a run up to the current format, all at once or not at all. Only a run that is about to be written is migrated.
pub(crate) fn migrate(db: &Connection) -> rusqlite::Result<()> {
    let version = version_of(db)?;
    if version == VERSION {
        return Ok(());
    }
    let transaction = db.unchecked_transaction()?;
    let has_table = |table| {
        !ADDED_TABLES
            .iter()
            .any(|&(since, added)| added == table && version < since)
    };
    for (_, table, name, kind) in columns_missing_from(version).filter(|column| has_table(column.1)) {
        transaction.execute_batch(&format!("ALTER TABLE {table} ADD COLUMN {name} {kind}"))?;
    }
    for (_, name) in ADDED_TABLES.into_iter().filter(|&(since, _)| version < since) {
        let mut tables = SCHEMA.split_inclusive("STRICT;");
        let table = tables.find(|table| table.contains(&format!("TABLE {name}")));
        transaction.execute_batch(table.unwrap_or_default())?;
    }
    transaction.execute_batch(&format!("DROP TABLE engine; DROP VIEW calls; {}", calls_view()))?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

/// A query that is written for the current format, as it must read a file of `version`.
/// It names each added column as `[name]`, and in a file that lacks the column it gets null.
pub(crate) fn query_for(version: i32, query: &str) -> String {
    let (reading, given_labels) = match version {
        ..3 => (
            "reading".into(),
            "(SELECT 0 AS rowid, 0 AS seed, NULL AS label WHERE false)",
        ),
        _ => (whole("reading"), "given_labels"),
    };
    let query = query
        .replace("[reading]", &reading)
        .replace("[given_labels]", given_labels);
    columns_missing_from(version).fold(query, |query, (_, _, name, _)| {
        query.replace(&format!("[{name}]"), "NULL")
    })
}

pub(crate) fn version_of(db: &Connection) -> rusqlite::Result<i32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}

pub(crate) fn create(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", VERSION)?;
    db.execute_batch(&format!("{SCHEMA} {}", calls_view()))
}

/// Users query this view, so its columns never change.
fn calls_view() -> String {
    format!(
        "CREATE VIEW calls AS
         SELECT id, match, seat, channel, ask, part, attempt, player, called, reserved_usd, in_flight, backoff_us, sent,
                {} AS request, assumed_usd, delivery, latency_us, fault, model, input_tokens, output_tokens,
                reasoning_tokens, cost_usd, {} AS reply, host, server_us, cached_tokens, lag_us
         FROM requests LEFT JOIN replies USING (id)",
        whole("request"),
        whole("reply")
    )
}

fn columns_missing_from(version: i32) -> impl Iterator<Item = (i32, &'static str, &'static str, &'static str)> {
    ADDED_COLUMNS.into_iter().filter(move |&(since, ..)| version < since)
}

/// Adds to a stored setup what format 1 left unsaid: its metric in full, and the cautions that its figures call for.
pub(crate) fn upgrade_setup(setup: &mut Value) {
    let Some(fields) = setup.as_object_mut() else { return };
    let Some(format) = fields.shift_remove("format") else {
        return;
    };
    if !fields.contains_key("metric") {
        add_metric(fields, format == "drill");
    }
    if !fields.contains_key("cases") && !fields.contains_key("simulator") {
        let source = if format == "drill" { "drill" } else { "catalogue" };
        fields.insert(source.into(), Value::Null);
    }
    let until_decided = format.as_str().is_some_and(|name| name.ends_with("until_decided"));
    fields.insert("until_decided".into(), until_decided.into());
    fields.insert("delays".into(), format["sweep"]["delays"].clone());
}

/// Format 1 stored no metric and no cautions.
fn add_metric(fields: &mut Map<String, Value>, is_drill: bool) {
    let unit = fields.remove("score_label");
    let best = fields.remove("best_score");
    let metric = match is_drill {
        true => json!({"label": "Regret", "unit": unit, "higher_is_better": false, "lowest": null, "highest": null}),
        false => json!({"label": null, "unit": unit, "higher_is_better": true, "lowest": 0.0, "highest": best}),
    };
    let keys = ["playbook_stand_ins", "playbook_lingering"];
    let mut figures = fields.get("figures").and_then(Value::as_array).into_iter().flatten();
    let caution = json!({"id": "playbook_moves", "figure_keys": keys, "made_by": "its playbook"});
    let cautions = Value::from_iter(figures.any(|figure| figure["key"] == keys[0]).then_some(caution));
    fields.insert("metric".into(), metric);
    fields.insert("cautions".into(), cautions);
}
