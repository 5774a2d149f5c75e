//! A read-only view of a run file, as it stood when it was opened.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rusqlite::types::{FromSql, Type};
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};
use serde::de::DeserializeOwned;
use shotclock_core::{Error, Result};

use crate::format::{self, APPLICATION_ID};

pub(crate) struct Database {
    connection: Connection,
    pub path: PathBuf,
    version: i32,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let refuse = |why: &dyn Display| Error::Input(format!("{} {why}", path.display()));
        let not_a_run =
            || refuse(&"is not a Shotclock run; give a file that `shotclock run` wrote, such as one in runs/");
        let metadata = path
            .metadata()
            .map_err(|why| refuse(&format!("cannot be read: {why}")))?;
        if !metadata.is_file() {
            return Err(not_a_run());
        }
        // An absolute path is never read as a URI.
        let absolute = std::path::absolute(path).map_err(|why| refuse(&why))?;
        match connect(&absolute) {
            Ok(Some((connection, version @ 1..=format::VERSION))) => Ok(Self {
                connection,
                path: path.to_owned(),
                version,
            }),
            Ok(Some((_, version))) => Err(refuse(&format!(
                "is in run format {version}, which needs a newer Shotclock"
            ))),
            Err(why) if why.sqlite_error_code() != Some(ErrorCode::NotADatabase) => Err(damaged(path, why)),
            _ => Err(not_a_run()),
        }
    }

    /// Visits each row of a query that is written for the current format.
    pub fn each(&self, sql: &str, values: impl Params, visit: impl FnMut(&Row) -> rusqlite::Result<()>) -> Result<()> {
        let statement = self.connection.prepare_cached(&format::query_for(self.version, sql));
        statement
            .and_then(|mut query| query.query_map(values, visit)?.collect())
            .map_err(|why| self.damaged(why))
    }

    /// Collects a query's first column.
    pub fn column<T: FromSql, C: Default + Extend<T>>(&self, sql: &str, values: impl Params) -> Result<C> {
        let mut column = C::default();
        self.each(sql, values, |row| row.get(0).map(|value| column.extend([value])))?;
        Ok(column)
    }

    /// The JSON in a query's one cell.
    pub fn json<T: DeserializeOwned>(&self, sql: &str) -> Result<T> {
        let text = self.column::<String, Vec<_>>(sql, [])?.pop().unwrap_or_default();
        serde_json::from_str(&text).map_err(|why| self.damaged(why))
    }

    pub fn damaged(&self, why: impl Display) -> Error {
        damaged(&self.path, why)
    }
}

/// Returns the connection and the format's version, or `None` if the database is not a run.
fn connect(path: &Path) -> rusqlite::Result<Option<(Connection, i32)>> {
    // It is opened for writing where that is allowed, so that SQLite can recover from a writer that was killed.
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.execute_batch("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF; BEGIN")?;
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let is_run = pragma("application_id")? == APPLICATION_ID;
    let version = pragma("user_version")?;
    Ok(is_run.then_some((connection, version)))
}

fn damaged(path: &Path, why: impl Display) -> Error {
    Error::Input(format!("{} is damaged: {why}", path.display()))
}

/// The error for a column whose value cannot be right.
pub(crate) fn malformed(column: usize, why: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, why.into())
}

pub(crate) fn json_column<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|why| malformed(column, why))
}
