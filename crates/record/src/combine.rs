//! Copying the rows of several runs into one.

use std::fs;

use std::path::Path;

use rusqlite::Connection;
use serde_json::json;
use shotclock_core::{Error, Result};

use crate::call_rows::StoredPrices;
use crate::format;
use crate::header::Header;
use crate::writer::Writer;

/// Every shard has its own warm-up under the same keys, so theirs become further attempts.
const COPY: &str = "
    BEGIN;
    UPDATE main.engine SET wasm = (SELECT wasm FROM shard.engine);
    INSERT INTO main.seeds SELECT seed, skipped, [players] FROM shard.seeds;
    UPDATE main.run SET created = min(created, (SELECT created FROM shard.run));
    INSERT INTO main.matches SELECT * FROM shard.matches;
    INSERT INTO main.replays SELECT * FROM shard.replays;
    INSERT INTO main.readings SELECT * FROM shard.readings;
    CREATE TEMP TABLE shift AS SELECT
        (SELECT coalesce(max(id), 0) FROM main.requests) AS ids,
        (SELECT coalesce(max(attempt), 0) FROM main.requests WHERE match = 0) AS attempts;
    INSERT INTO main.requests
        SELECT id + ids, match, seat, channel, ask, part, attempt + iif(match = 0, attempts, 0), player, called,
               reserved_usd, in_flight, backoff_us, sent, request, [assumed_usd]
        FROM shard.requests, shift;
    INSERT INTO main.replies
        SELECT id + ids, delivery, latency_us, fault, model, input_tokens, output_tokens, reasoning_tokens, cost_usd,
               reply, [host], [server_us]
        FROM shard.replies, shift;
    DROP TABLE shift;
    COMMIT;
    DETACH shard";

/// Makes a run at `out` from runs with no match in common. It appears whole or not at all.
pub(crate) fn combine<'a>(
    out: &Path,
    header: &Header,
    prices: Option<StoredPrices>,
    shards: impl Iterator<Item = &'a Path>,
) -> Result<()> {
    Writer::require_free(out)?;
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        fs::create_dir_all(out.parent().unwrap_or(Path::new("")))?;
        let draft = header.write_draft(out)?;
        let db = Connection::open(&draft)?;
        db.execute_batch("PRAGMA trusted_schema = OFF")?;
        db.execute("UPDATE run SET prices = ?", [prices.map(|prices| json!(prices))])?;
        for shard in shards {
            db.execute("ATTACH ? AS shard", [std::path::absolute(shard)?.to_string_lossy()])?;
            let version = db.query_row("PRAGMA shard.user_version", [], |row| row.get(0))?;
            if version == format::VERSION {
                // Every shard has all of the cases.
                db.execute_batch(
                    "INSERT INTO main.cases SELECT * FROM shard.cases WHERE NOT EXISTS (SELECT * FROM main.cases)",
                )?;
            }
            db.execute_batch(&format::query_for(version, COPY))?;
        }
        drop(db);
        Ok(draft.persist_noclobber(out)?)
    };
    copy().map_err(|why| Error::Failed(format!("cannot merge into {}: {why}", out.display())))
}
