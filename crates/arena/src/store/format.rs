//! The versions of the run file's format, and the migration from the first to the second.

use rusqlite::Connection;

/// "SHOT", which marks a database as a run.
pub(super) const APPLICATION_ID: i32 = 0x5348_4f54;
/// The format that is written.
pub(super) const VERSION: i32 = 2;

/// A column that format 2 added.
struct AddedColumn {
    table: &'static str,
    name: &'static str,
    kind: &'static str,
}

const ADDED_COLUMNS: [AddedColumn; 4] = [
    AddedColumn { table: "run", name: "prices", kind: "TEXT" },
    AddedColumn { table: "requests", name: "assumed_usd", kind: "REAL" },
    AddedColumn { table: "replies", name: "host", kind: "TEXT" },
    AddedColumn { table: "replies", name: "server_us", kind: "INTEGER" },
];

/// Brings a run up to the current format, all at once or not at all. Only a run that is about to be written is migrated.
pub(super) fn migrate(db: &Connection) -> rusqlite::Result<()> {
    if db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0))? == VERSION {
        return Ok(());
    }
    let transaction = db.unchecked_transaction()?;
    for AddedColumn { table, name, kind } in ADDED_COLUMNS {
        transaction.execute_batch(&format!("ALTER TABLE {table} ADD COLUMN {name} {kind}"))?;
    }
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

/// A query that is written for the current format, as it must read a file of `version`.
/// It names each added column as `[name]`, and in a file that lacks the column it gets null.
pub(super) fn query_for(version: i32, query: &str) -> String {
    let missing = if version < VERSION { &ADDED_COLUMNS[..] } else { &[] };
    missing.iter().fold(query.to_owned(), |query, column| query.replace(&format!("[{}]", column.name), "NULL"))
}
