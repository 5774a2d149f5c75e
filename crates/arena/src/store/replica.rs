//! A run kept on one machine while another plays it. Each commit is relayed before what waits on it goes ahead,
//! so the player's machine can be lost at no more cost than a `kill -9`.

use std::path::Path;

use rusqlite::types::{ToSqlOutput, Value, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql, params_from_iter};
use serde::{Deserialize, Serialize};

use super::Writer;
use crate::{Caps, Error, Result, Setup};

/// Takes a commit to [`Replica::apply`], and returns once that has.
pub type Relay = Box<dyn FnMut(&str) -> Result<(), String> + Send>;

/// The statements of one commit. On two copies of a file they make the same rows, with the same ids.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Commit(Vec<(String, Vec<Option<Cell>>)>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cell {
    Integer(i64),
    Real(f64),
    Text(String),
}

impl Commit {
    pub fn record(&mut self, sql: &str, values: &[&dyn ToSql]) -> rusqlite::Result<()> {
        let cell = |value: &&dyn ToSql| {
            let value = match value.to_sql()? {
                ToSqlOutput::Borrowed(value) => Value::from(value),
                ToSqlOutput::Owned(value) => value,
                _ => return Err(rusqlite::Error::InvalidQuery),
            };
            match value {
                Value::Null => Ok(None),
                Value::Integer(number) => Ok(Some(Cell::Integer(number))),
                Value::Real(number) => Ok(Some(Cell::Real(number))),
                Value::Text(text) => Ok(Some(Cell::Text(text))),
                Value::Blob(_) => Err(rusqlite::Error::InvalidQuery),
            }
        };
        self.0.push((sql.to_owned(), values.iter().map(cell).collect::<Result<_, _>>()?));
        Ok(())
    }
}

impl ToSql for Cell {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Real(number) => ValueRef::Real(*number),
            Self::Text(text) => text.as_str().into(),
        }))
    }
}

/// The copy that is kept. Between commits it is one whole file, which is what a player starts from.
pub struct Replica(Writer);

impl Replica {
    /// Takes up the run at `path`, or starts it.
    pub(crate) fn open(path: &Path, setup: &Setup, caps: Caps) -> Result<Self> {
        let replica = Self(if path.exists() { Writer::open(path)? } else { Writer::create(path, setup, caps)? });
        // Folds in the log of any writer that was killed.
        replica.write(|db| Ok(db.execute_batch("PRAGMA journal_mode = DELETE")?))?;
        replica.write(|db| Ok(super::format::migrate(db)?))?;
        Ok(replica)
    }

    pub fn apply(&self, commit: &str) -> Result<()> {
        self.write(|db| {
            let group = db.transaction()?;
            for (sql, values) in serde_json::from_str::<Commit>(commit)?.0 {
                group.prepare_cached(&sql)?.execute(params_from_iter(values))?;
            }
            Ok(group.commit()?)
        })
    }

    fn write(&self, change: impl FnOnce(&mut Connection) -> Result<(), Box<dyn std::error::Error>>) -> Result<()> {
        let path = self.0.path();
        let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(Into::into);
        db.and_then(|mut db| change(&mut db))
            .map_err(|why| Error::Failed(format!("cannot write {}: {why}", path.display())))
    }
}
