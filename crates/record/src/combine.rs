//! Copying the rows of several runs into one.

use std::fs;

use std::path::Path;

use rusqlite::Connection;
use serde_json::json;
use shotclock_core::{Error, Result};
use shotclock_wording::message;
use tempfile::TempPath;

use crate::call_rows::{SPARE_ASK, StoredPrices};
use crate::format;
use crate::header::Header;
use crate::new_file::draft_beside;
use crate::writer::Writer;

const COPY_MATCHES: &str = "
    INSERT INTO main.cases SELECT * FROM shard.cases WHERE NOT EXISTS (SELECT * FROM main.cases);
    INSERT INTO main.given_labels SELECT * FROM shard.given_labels;
    INSERT INTO main.seeds SELECT * FROM shard.seeds;
    UPDATE main.run SET created = min(created, (SELECT created FROM shard.run));
    INSERT INTO main.matches SELECT * FROM shard.matches;
    INSERT INTO main.replays SELECT * FROM shard.replays;
    INSERT INTO main.readings SELECT * FROM shard.readings";

/// Every shard has its own warm-up under the same keys, so theirs become further attempts.
const CALL_KEYS: &str = "
    SELECT id, match, seat, channel, ask, part, attempt + iif(match = 0, attempts, 0) AS attempt
    FROM shard.requests, shift";

/// The keys of a spare copy's calls, but for those that it shares with a file that it was copied from or to.
fn spare_call_keys() -> String {
    format!(
        "SELECT id, 0 AS match, 0 AS seat, channel, {SPARE_ASK} AS ask, match AS part, id + attempts AS attempt
         FROM shard.calls, shift
         WHERE (sent, player, request) NOT IN (SELECT sent, player, request FROM main.calls WHERE sent IN (SELECT sent FROM shard.requests))"
    )
}

fn copy_calls(keys: &str) -> String {
    format!(
        "CREATE TEMP TABLE shift AS SELECT
             (SELECT coalesce(max(id), 0) FROM main.requests) AS ids,
             (SELECT coalesce(max(attempt), 0) FROM main.requests WHERE match = 0) AS attempts;
         INSERT OR IGNORE INTO main.texts SELECT * FROM shard.texts;
         CREATE TEMP TABLE copied AS {keys};
         INSERT INTO main.requests
             SELECT id + ids, copied.match, copied.seat, copied.channel, copied.ask, copied.part, copied.attempt,
                    player, called, reserved_usd, in_flight, backoff_us, sent, request, assumed_usd, request_base
             FROM copied JOIN shard.requests USING (id), shift;
         INSERT INTO main.replies
             SELECT id + ids, delivery, latency_us, fault, model, input_tokens, output_tokens, reasoning_tokens,
                    cost_usd, reply, host, server_us, cached_tokens, lag_us, reply_base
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
            let converted = converted_copy(shard, out)?;
            let shard = std::path::absolute(converted.as_deref().unwrap_or(shard))?;
            db.execute("ATTACH ? AS shard", [shard.to_string_lossy()])?;
            let copy = match is_spare {
                true => copy_calls(&spare_call_keys()),
                false => format!("{COPY_MATCHES}; {}", copy_calls(CALL_KEYS)),
            };
            db.execute_batch(&format!("BEGIN; {copy}; COMMIT; DETACH shard"))?;
        }
        drop(db);
        Ok(draft.persist_noclobber(out)?)
    };
    copy().map_err(|why| Error::Failed(message!("merge-failed", path = out, why = why.to_string())))
}

/// Copies a shard that is in an older format beside `out`, and converts the copy.
fn converted_copy(shard: &Path, out: &Path) -> Result<Option<TempPath>, Box<dyn std::error::Error>> {
    let db = Connection::open(std::path::absolute(shard)?)?;
    if format::version_of(&db)? == format::VERSION {
        return Ok(None);
    }
    let copy = draft_beside(out)?.into_temp_path();
    db.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
    format::migrate(&Connection::open(&copy)?)?;
    Ok(Some(copy))
}
