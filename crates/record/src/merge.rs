//! Puts the shards of a run together again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use shotclock_core::call::{PriceSource, Quote};
use shotclock_core::{Error, Result};
use shotclock_wording::{Message, list, message};

use crate::call_rows::StoredPrices;
use crate::caps::Caps;
use crate::combine::combine;
use crate::header::Header;
use crate::run_file::RunFile;
use crate::setup::Setup;
use crate::shard::Shard;

/// One copy of a shard.
struct Candidate<'a> {
    path: &'a Path,
    finished_seeds: usize,
    shard: Shard,
    caps: Caps,
    prices: Option<StoredPrices>,
}

/// Joins a run's shards into a new run at `out`. Returns what the user should know.
pub fn merge(paths: &[PathBuf], out: &Path) -> Result<Vec<Message>> {
    let first = RunFile::open(paths.first().ok_or_else(|| Error::Input(message!("merge-nothing")))?)?;
    let count = first.setup.shard.count;
    let mut chosen = BTreeMap::<u64, Candidate>::new();
    let mut notes = Vec::new();
    let mut spares = Vec::new();
    for path in paths {
        let mut candidate = read_shard(path, &first)?;
        if let Some(mut spare) = chosen.remove(&candidate.shard.index) {
            if spare.finished_seeds >= candidate.finished_seeds {
                std::mem::swap(&mut spare, &mut candidate);
            }
            notes.push(message!(
                "merge-spare",
                path = spare.path,
                shard = spare.shard.to_string()
            ));
            spares.push(spare.path);
        }
        chosen.insert(candidate.shard.index, candidate);
    }
    let missing = (1..=count).filter(|index| !chosen.contains_key(index));
    let missing: Vec<String> = missing.map(|index| Shard { index, count }.to_string()).collect();
    if !missing.is_empty() {
        return Err(Error::Input(message!("merge-missing", shards = list(&missing))));
    }

    let setup = Setup {
        shard: Shard::WHOLE,
        merged_from: count.max(first.setup.merged_from),
        ..first.setup.clone()
    };
    let caps = Caps::of_merged(
        &chosen
            .values()
            .map(|shard| (shard.shard, shard.caps))
            .collect::<Vec<_>>(),
    );
    let prices = chosen.values().filter_map(|shard| shard.prices.clone()).reduce(dearest);

    combine(
        out,
        &Header::of_run(&setup, caps, None),
        prices,
        chosen.values().map(|shard| shard.path),
        &spares,
    )?;
    if !RunFile::open(out)?.is_complete()? {
        notes.push(message!("merge-unfinished", path = out));
    }
    Ok(notes)
}

fn read_shard<'a>(path: &'a Path, first: &RunFile) -> Result<Candidate<'a>> {
    let run = RunFile::open(path)?;
    let shard = run.setup.shard;
    let as_first = Setup {
        shard: Shard {
            index: first.setup.shard.index,
            ..shard
        },
        ..run.setup.clone()
    };
    if let Some(key) = first.setup.first_difference_from(&as_first) {
        return Err(Error::Input(message!(
            "merge-other-run",
            path,
            first = first.path(),
            key
        )));
    }
    Ok(Candidate {
        path,
        finished_seeds: run.finished_seeds()?.len(),
        shard,
        caps: run.caps,
        prices: run.calls.prices()?,
    })
}

/// Where shards disagree, a known price is kept over an assumed one, and then the dearer, so that the cap holds.
fn dearest(mut kept: StoredPrices, others: StoredPrices) -> StoredPrices {
    let rank = |quote: &Quote| {
        (
            quote.source != PriceSource::Assumed,
            quote.price.input + quote.price.output,
        )
    };
    for (name, quote) in others {
        if kept.get(&name).is_none_or(|earlier| rank(&quote) > rank(earlier)) {
            kept.insert(name, quote);
        }
    }
    kept
}
