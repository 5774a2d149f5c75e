//! Copying the rows of several runs into one.

use std::fs;

use std::path::Path;

use rusqlite::Connection;
use serde_json::json;
use shotclock_core::{Error, Result};

use crate::call_rows::{SPARE_ASK, StoredPrices};
use crate::format;
use crate::header::Header;
use crate::writer::Writer;

const COPY_MATCHES: &str = "
    UPDATE main.engine SET wasm = (SELECT wasm FROM shard.engine);
    INSERT INTO main.seeds SELECT seed, skipped, [players] FROM shard.seeds;
    UPDATE main.run SET created = min(created, (SELECT created FROM shard.run));
    INSERT INTO main.matches SELECT * FROM shard.matches;
    INSERT INTO main.replays SELECT * FROM shard.replays;
    INSERT INTO main.readings SELECT * FROM shard.readings";

/// Every shard has all of the cases.
const COPY_CASES: &str = "INSERT INTO main.cases SELECT * FROM shard.cases WHERE NOT EXISTS (SELECT * FROM main.cases)";

/// Every shard has its own warm-up under the same keys, so theirs become further attempts.
const CALL_KEYS: &str = "
    SELECT id, match, seat, channel, ask, part, attempt + iif(match = 0, attempts, 0) AS attempt
    FROM shard.requests, shift";

/// The keys of a spare copy's calls, but for those that it shares with a file that it was copied from or to.
fn spare_call_keys() -> String {
    format!(
        "SELECT id, 0 AS match, 0 AS seat, channel, {SPARE_ASK} AS ask, match AS part, id + attempts AS attempt
         FROM shard.requests, shift
         WHERE (sent, player, request) NOT IN (SELECT sent, player, request FROM main.requests WHERE sent IN (SELECT sent FROM shard.requests))"
    )
}

fn copy_calls(keys: &str) -> String {
    format!(
        "CREATE TEMP TABLE shift AS SELECT
             (SELECT coalesce(max(id), 0) FROM main.requests) AS ids,
             (SELECT coalesce(max(attempt), 0) FROM main.requests WHERE match = 0) AS attempts;
         CREATE TEMP TABLE copied AS {keys};
         INSERT INTO main.requests
             SELECT id + ids, copied.match, copied.seat, copied.channel, copied.ask, copied.part, copied.attempt,
                    player, called, reserved_usd, in_flight, backoff_us, sent, request, [assumed_usd]
             FROM copied JOIN shard.requests USING (id), shift;
         INSERT INTO main.replies
             SELECT id + ids, delivery, latency_us, fault, model, input_tokens, output_tokens, reasoning_tokens,
                    cost_usd, reply, [host], [server_us], [cached_tokens], [lag_us]
             FROM copied JOIN shard.replies USING (id), shift;
         DROP TABLE shift;
         DROP TABLE copied"
    )
}

/// Makes a run at `out` from shards with no match in common. It appears whole or not at all. `spares` are other copies
/// of those shards, whose calls were paid for too.
pub(crate) fn combine<'a>(
    out: &Path,
    header: &Header,
    prices: Option<StoredPrices>,
    shards: impl Iterator<Item = &'a Path>,
    spares: &[&'a Path],
) -> Result<()> {
    Writer::require_free(out)?;
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        fs::create_dir_all(out.parent().unwrap_or(Path::new("")))?;
        let draft = header.write_draft(out)?;
        let db = Connection::open(&draft)?;
        db.execute_batch("PRAGMA trusted_schema = OFF")?;
        db.execute("UPDATE run SET prices = ?", [prices.map(|prices| json!(prices))])?;
        let shards = shards.map(|shard| (shard, false));
        for (shard, is_spare) in shards.chain(spares.iter().map(|&spare| (spare, true))) {
            db.execute("ATTACH ? AS shard", [std::path::absolute(shard)?.to_string_lossy()])?;
            let version = db.query_row("PRAGMA shard.user_version", [], |row| row.get(0))?;
            let copy = match is_spare {
                true => copy_calls(&spare_call_keys()),
                false if version < format::FIRST_WITH_CASES => format!("{COPY_MATCHES}; {}", copy_calls(CALL_KEYS)),
                false => format!("{COPY_CASES}; {COPY_MATCHES}; {}", copy_calls(CALL_KEYS)),
            };
            db.execute_batch(&format::query_for(
                version,
                &format!("BEGIN; {copy}; COMMIT; DETACH shard"),
            ))?;
        }
        drop(db);
        Ok(draft.persist_noclobber(out)?)
    };
    copy().map_err(|why| Error::Failed(format!("cannot merge into {}: {why}", out.display())))
}
