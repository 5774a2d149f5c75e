//! The versions of the run file's format, and the migrations between them.

use rusqlite::Connection;
use serde_json::{Value, json};

/// "SHOT", which marks a database as a run.
pub(crate) const APPLICATION_ID: i32 = 0x5348_4f54;
/// The format that is written.
pub(crate) const VERSION: i32 = 3;
pub(crate) const FIRST_WITH_CASES: i32 = 2;

/// Each column that format 1 lacked: the format that added it, its table, its name and its type.
const ADDED_COLUMNS: [(i32, &str, &str, &str); 7] = [
    (2, "seeds", "players", "INTEGER"),
    (2, "run", "prices", "TEXT"),
    (2, "requests", "assumed_usd", "REAL"),
    (2, "replies", "host", "TEXT"),
    (2, "replies", "server_us", "INTEGER"),
    (3, "replies", "cached_tokens", "INTEGER"),
    (3, "replies", "lag_us", "INTEGER"),
];

/// The release that began a run. 0.2.0 called itself 0.1.0, and is known by a comment that only its schema has.
pub(crate) const RELEASE: &str = "
    SELECT iif(program = '0.1.0' AND sql LIKE '%since format 1%', '0.2.0', program)
    FROM run, sqlite_schema WHERE name = 'run'";

/// Brings a run up to the current format, all at once or not at all. Only a run that is about to be written is migrated.
pub(crate) fn migrate(db: &Connection) -> rusqlite::Result<()> {
    let version: i32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version == VERSION {
        return Ok(());
    }
    let transaction = db.unchecked_transaction()?;
    for (_, table, name, kind) in columns_missing_from(version) {
        transaction.execute_batch(&format!("ALTER TABLE {table} ADD COLUMN {name} {kind}"))?;
    }
    if version < FIRST_WITH_CASES {
        let added_table = include_str!("schema.sql")
            .split_inclusive("STRICT;")
            .find(|table| table.contains("TABLE cases"));
        transaction.execute_batch(added_table.unwrap_or_default())?;
    }
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

/// A query that is written for the current format, as it must read a file of `version`.
/// It names each added column as `[name]`, and in a file that lacks the column it gets null.
pub(crate) fn query_for(version: i32, query: &str) -> String {
    columns_missing_from(version).fold(query.to_owned(), |query, (_, _, name, _)| {
        query.replace(&format!("[{name}]"), "NULL")
    })
}

fn columns_missing_from(version: i32) -> impl Iterator<Item = (i32, &'static str, &'static str, &'static str)> {
    ADDED_COLUMNS.into_iter().filter(move |&(since, ..)| version < since)
}

/// Adds to a stored setup what format 1 left unsaid: its metric in full, and the cautions that its figures call for.
pub(crate) fn upgrade_setup(setup: &mut Value) {
    let Some(fields) = setup.as_object_mut().filter(|fields| !fields.contains_key("metric")) else {
        return;
    };
    let unit = fields.remove("score_label");
    let best = fields.remove("best_score");
    let metric = match fields.get("format").is_some_and(|format| format == "drill") {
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
