//! Run files that earlier releases made. Each `NAME.json` is what that release's `report --json` printed.

use std::fs;

use serde_json::Value;
use shotclock_mock::Mock;

use crate::support::Desk;

/// Where the mock was when the files were made.
pub const OLD_URL: &str = "http://127.0.0.1:18461";

/// The files of one format.
pub struct OldRuns(pub u32);

impl OldRuns {
    pub fn file(&self, name: &str) -> Vec<u8> {
        let folder = format!("{}/tests/fixtures/format-{}", env!("CARGO_MANIFEST_DIR"), self.0);
        fs::read(format!("{folder}/{name}")).unwrap()
    }

    pub fn report(&self, name: &str) -> Value {
        serde_json::from_slice(&self.file(&format!("{name}.json"))).unwrap()
    }

    /// The run is copied to `r.db`.
    pub fn desk_with(&self, name: &str) -> Desk {
        let desk = Desk::new();
        desk.write("r.db", self.file(&format!("{name}.db")));
        desk
    }
}

pub fn point_at(desk: &Desk, mock: &Mock) {
    desk.db("r.db")
        .execute("UPDATE run SET setup = replace(setup, ?, ?)", [OLD_URL, &mock.url()])
        .unwrap();
}

/// A later release may add fields, and may change none.
#[track_caller]
pub fn assert_includes(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, then)| assert_includes(&now[key], then, &format!("{path}.{key}"))),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            (0..items.len()).for_each(|at| assert_includes(&now[at], &items[at], &format!("{path}[{at}]")));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}
