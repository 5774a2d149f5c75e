//! Stores what is constant once. A player's requests, replies and readings mostly repeat its first, so each is stored
//! as pieces of that one and the text between them. The view `calls` puts them together again.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use rusqlite::{ToSql, params};
use serde_json::{Value, json};

/// Runs one statement with these values.
pub(crate) type Execute<'a> = &'a mut dyn FnMut(&str, &[&dyn ToSql]) -> rusqlite::Result<()>;

/// A shorter text is stored as it is.
const SHORTEST_TEXT: usize = 256;
/// A shorter piece takes more room than it saves.
const SHORTEST_PIECE: usize = 16;

/// The first long text of each kind that this process has stored.
#[derive(Default)]
pub(crate) struct Texts(HashMap<String, Base>);

struct Base {
    id: i64,
    text: String,
    /// Where each run of bytes first occurs.
    starts: HashMap<[u8; SHORTEST_PIECE], usize>,
}

impl Texts {
    /// Returns the id of the text's base and its pieces as JSON, or no id and the text itself.
    pub fn shorten(&mut self, kind: String, text: String, execute: Execute) -> rusqlite::Result<(Option<i64>, String)> {
        if text.len() < SHORTEST_TEXT {
            return Ok((None, text));
        }
        if !self.0.contains_key(&kind) {
            let base = Base::new(text.clone());
            execute("INSERT INTO texts VALUES (?, ?)", params![base.id, text])?;
            self.0.insert(kind.clone(), base);
        }
        let base = &self.0[&kind];
        let pieces = base.pieces_of(&text);
        // SQLite's JSON functions end a text at a NUL.
        let is_better = pieces.len() < text.len() && !text.contains('\0');
        Ok(if is_better {
            (Some(base.id), pieces)
        } else {
            (None, text)
        })
    }
}

impl Base {
    fn new(text: String) -> Self {
        let runs = text.as_bytes().array_windows().copied().enumerate().rev();
        Self {
            // It is random, so that the texts of several shards can be merged.
            id: RandomState::new().hash_one(&text) as i64,
            starts: runs.map(|(start, run)| (run, start)).collect(),
            text,
        }
    }

    /// A JSON array, in which `[START, LENGTH]` stands for bytes of the base, counted from 1.
    fn pieces_of(&self, text: &str) -> String {
        let mut pieces = Vec::<Value>::new();
        let mut stored = 0;
        let mut at = 0;
        while let Some(run) = text.as_bytes()[at..].first_chunk() {
            let Some(&start) = self.starts.get(run).filter(|_| text.is_char_boundary(at)) else {
                at += 1;
                continue;
            };
            let pairs = text.as_bytes()[at..].iter().zip(&self.text.as_bytes()[start..]);
            let end = text.floor_char_boundary(at + pairs.take_while(|(own, base)| own == base).count());
            pieces.extend((stored < at).then(|| text[stored..at].into()));
            pieces.push(json!([start + 1, end - at]));
            (stored, at) = (end, end);
        }
        pieces.push(text[stored..].into());
        Value::Array(pieces).to_string()
    }
}

/// The SQL for a column's whole text.
pub(crate) fn whole(column: &str) -> String {
    format!(
        "iif({column}_base IS NULL, {column}, (
            SELECT group_concat(iif(piece.type = 'text', piece.value, substr(
                CAST(texts.text AS BLOB), json_extract(piece.value, '$[0]'), json_extract(piece.value, '$[1]')
            )), '')
            FROM texts CROSS JOIN json_each({column}) AS piece WHERE texts.id = {column}_base
        ))"
    )
}
