//! Copying the rows of several runs into one.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::Writer;
use crate::{Caps, Error, Result, Setup};

/// Every shard has its own warm-up under the same keys, so theirs become further attempts.
const COPY: &str = "
    BEGIN;
    UPDATE main.engine SET wasm = (SELECT wasm FROM shard.engine);
    INSERT INTO main.seeds SELECT * FROM shard.seeds;
    INSERT INTO main.matches SELECT * FROM shard.matches;
    INSERT INTO main.replays SELECT * FROM shard.replays;
    INSERT INTO main.readings SELECT * FROM shard.readings;
    CREATE TEMP TABLE shift AS SELECT
        (SELECT coalesce(max(id), 0) FROM main.requests) AS ids,
        (SELECT coalesce(max(attempt), 0) FROM main.requests WHERE match = 0) AS attempts;
    INSERT INTO main.requests
        SELECT id + ids, match, seat, channel, ask, part, attempt + iif(match = 0, attempts, 0), player, called,
               reserved_usd, in_flight, backoff_us, sent, request
        FROM shard.requests, shift;
    INSERT INTO main.replies
        SELECT id + ids, delivery, latency_us, fault, model, input_tokens, output_tokens, reasoning_tokens, cost_usd, reply
        FROM shard.replies, shift;
    DROP TABLE shift;
    COMMIT;
    DETACH shard";

/// Makes a run at `out` from runs with no match in common. It appears whole or not at all.
pub(crate) fn combine<'a>(
    out: &Path,
    setup: &Setup,
    caps: Caps,
    mut shards: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    Writer::require_free(out)?;
    let draft = out.with_added_extension(format!("merging-{}", std::process::id()));
    let _held = Writer::create(&draft, setup, caps)?;
    let mut copy = || -> Result<(), Box<dyn std::error::Error>> {
        let db = Connection::open(std::path::absolute(&draft)?)?;
        db.execute_batch("PRAGMA trusted_schema = OFF")?;
        for shard in &mut shards {
            db.execute("ATTACH ? AS shard", [std::path::absolute(shard)?.to_string_lossy()])?;
            db.execute_batch(COPY)?;
        }
        drop(db);
        Writer::require_free(out)?;
        Ok(fs::rename(&draft, out)?)
    };
    copy().map_err(|why| {
        let _ = fs::remove_file(&draft);
        Error::Failed(format!("cannot merge into {}: {why}", out.display()))
    })
}
