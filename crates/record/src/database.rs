//! A read-only view of a run file, as it stood when it was opened.

use std::path::{Path, PathBuf};

use rusqlite::types::{FromSql, Type};
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Row};
use serde::de::DeserializeOwned;
use shotclock_core::{Error, Result};
use shotclock_wording::{Argument, message};

use crate::format::{self, APPLICATION_ID};

/// A connection is used by one thread at a time, so SQLite need not lock it for every column that is read.
pub(crate) const OPEN_EXISTING: OpenFlags = OpenFlags::SQLITE_OPEN_READ_WRITE.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);

pub(crate) struct Database {
    connection: Connection,
    pub path: PathBuf,
    version: i32,
}

impl Database {
    pub fn open(path: &Path) -> Result<Self> {
        let not_a_run = || Error::Input(message!("run-is-not-one", path));
        let cannot_read = |why| Error::Input(message!("run-cannot-read", path, why));
        if !path.metadata().map_err(cannot_read)?.is_file() {
            return Err(not_a_run());
        }
        // An absolute path is never read as a URI.
        let absolute = std::path::absolute(path).map_err(cannot_read)?;
        match connect(&absolute) {
            Ok(Some((connection, version @ 1..=format::VERSION))) => Ok(Self {
                connection,
                path: path.to_owned(),
                version,
            }),
            Ok(Some((_, version))) => Err(Error::Input(message!(
                "run-is-newer",
                path,
                version = version.to_string()
            ))),
            Err(why) if why.sqlite_error_code() != Some(ErrorCode::NotADatabase) => Err(damaged(path, why.to_string())),
            _ => Err(not_a_run()),
        }
    }

    /// Visits each row of a query that is written for the current format.
    pub fn each(&self, sql: &str, values: impl Params, visit: impl FnMut(&Row) -> rusqlite::Result<()>) -> Result<()> {
        let statement = self.connection.prepare_cached(&format::query_for(self.version, sql));
        statement
            .and_then(|mut query| query.query_map(values, visit)?.collect())
            .map_err(|why| self.damaged(why.to_string()))
    }

    /// Collects a query's first column.
    pub fn column<T: FromSql, C: Default + Extend<T>>(&self, sql: &str, values: impl Params) -> Result<C> {
        let mut column = C::default();
        self.each(sql, values, |row| row.get(0).map(|value| column.extend([value])))?;
        Ok(column)
    }

    pub fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>> {
        Ok(self.column::<T, Vec<T>>(sql, values)?.pop())
    }

    /// The JSON in a query's one cell.
    pub fn json<T: DeserializeOwned>(&self, sql: &str) -> Result<T> {
        let text: String = self.value(sql, [])?.unwrap_or_default();
        serde_json::from_str(&text).map_err(|why| self.damaged(why.to_string()))
    }

    pub fn damaged(&self, why: impl Into<Argument>) -> Error {
        damaged(&self.path, why)
    }
}

/// Returns the connection and the format's version, or `None` if the database is not a run.
fn connect(path: &Path) -> rusqlite::Result<Option<(Connection, i32)>> {
    // It is opened for writing where that is allowed, so that SQLite can recover from a writer that was killed.
    let connection = Connection::open_with_flags(path, OPEN_EXISTING)?;
    connection.execute_batch("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF; BEGIN")?;
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let is_run = pragma("application_id")? == APPLICATION_ID;
    let version = pragma("user_version")?;
    Ok(is_run.then_some((connection, version)))
}

fn damaged(path: &Path, why: impl Into<Argument>) -> Error {
    Error::Input(message!("run-is-damaged", path, why))
}

/// The error for a column whose value cannot be right.
pub(crate) fn malformed(column: usize, why: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, Type::Text, why.into())
}

pub(crate) fn json_column<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|why| malformed(column, why))
}
