//! A commit as text, so that it can be made again on another copy of the file.

use rusqlite::types::{ToSqlOutput, Value, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};
use serde::{Deserialize, Serialize};

/// Takes a commit to [`Replica::apply`](crate::Replica::apply), and returns once that has finished.
pub type Relay = Box<dyn FnMut(&str) -> Result<(), String> + Send>;

/// The statements of one commit. On two copies of a file they make the same rows, with the same ids.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Commit(Vec<(String, Vec<Option<Cell>>)>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Cell {
    Integer(i64),
    Real(f64),
    Text(String),
}

impl Commit {
    pub fn apply(self, db: &mut Connection) -> rusqlite::Result<()> {
        let transaction = db.transaction()?;
        for (sql, values) in self.0 {
            transaction.prepare_cached(&sql)?.execute(params_from_iter(values))?;
        }
        transaction.commit()
    }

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
        self.0
            .push((sql.to_owned(), values.iter().map(cell).collect::<Result<_, _>>()?));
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
