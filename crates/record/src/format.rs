//! The versions of the run file's format, and the migration from the first to the second.

use rusqlite::Connection;
use serde_json::{Value, json};

/// "SHOT", which marks a database as a run.
pub(crate) const APPLICATION_ID: i32 = 0x5348_4f54;
/// The format that is written.
pub(crate) const VERSION: i32 = 2;

/// A column that format 2 added.
struct AddedColumn {
    table: &'static str,
    name: &'static str,
    kind: &'static str,
}

const ADDED_COLUMNS: [AddedColumn; 5] = [
    AddedColumn {
        table: "seeds",
        name: "players",
        kind: "INTEGER",
    },
    AddedColumn {
        table: "run",
        name: "prices",
        kind: "TEXT",
    },
    AddedColumn {
        table: "requests",
        name: "assumed_usd",
        kind: "REAL",
    },
    AddedColumn {
        table: "replies",
        name: "host",
        kind: "TEXT",
    },
    AddedColumn {
        table: "replies",
        name: "server_us",
        kind: "INTEGER",
    },
];

/// Brings a run up to the current format, all at once or not at all. Only a run that is about to be written is migrated.
pub(crate) fn migrate(db: &Connection) -> rusqlite::Result<()> {
    if db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))? == VERSION {
        return Ok(());
    }
    let transaction = db.unchecked_transaction()?;
    for AddedColumn { table, name, kind } in ADDED_COLUMNS {
        transaction.execute_batch(&format!("ALTER TABLE {table} ADD COLUMN {name} {kind}"))?;
    }
    let added_table = include_str!("schema.sql")
        .split_inclusive("STRICT;")
        .find(|table| table.contains("TABLE cases"));
    transaction.execute_batch(added_table.unwrap_or_default())?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

/// A query that is written for the current format, as it must read a file of `version`.
/// It names each added column as `[name]`, and in a file that lacks the column it gets null.
pub(crate) fn query_for(version: i32, query: &str) -> String {
    let missing = if version < VERSION { &ADDED_COLUMNS[..] } else { &[] };
    missing.iter().fold(query.to_owned(), |query, column| {
        query.replace(&format!("[{}]", column.name), "NULL")
    })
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
