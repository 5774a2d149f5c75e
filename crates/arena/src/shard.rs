//! Splitting a run by seed, and putting it together again.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::json;
use shotclock_players::{PriceSource, Quote};

use crate::report::format::list;
use crate::store::{self, RunFile, StoredPrices};
use crate::{Caps, Error, Result, Setup};

const MAX_SHARDS: u64 = 10_000;

/// Every `count`th seed, starting with the `index`th. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    /// This shard's part of a whole number, so that all the parts add up to it.
    pub(crate) fn part_of(self, whole: u64) -> u64 {
        whole / self.count + u64::from(self.index <= whole % self.count)
    }

    pub(crate) fn is_sound(self) -> bool {
        self.count <= MAX_SHARDS && (1..=self.count).contains(&self.index)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.is_sound());
        shard.ok_or_else(|| format!("write `{text}` as I/N, with I from 1 to N and N up to {MAX_SHARDS}, such as 1/4"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Joins a run's shards into a new run at `out`. Returns what the user should know.
pub fn merge(paths: &[PathBuf], out: &Path) -> Result<Vec<String>> {
    let first = RunFile::open(paths.first().ok_or_else(|| Error::Input("give the shards to merge".into()))?)?;
    first.setup.rules()?;
    let (whole, count) = (without_index(&first.setup), first.setup.shard.count);
    let (mut chosen, mut notes) = (BTreeMap::<u64, (&Path, usize)>::new(), Vec::new());
    for path in paths {
        let run = RunFile::open(path)?;
        run.setup.rules()?;
        let (ours, theirs) = (json!(whole), json!(without_index(&run.setup)));
        let mut differences = ours.as_object().into_iter().flatten().filter(|(key, value)| theirs[key] != **value);
        if let Some((key, _)) = differences.next() {
            let (path, first) = (path.display(), first.path().display());
            return Err(Error::Input(format!(
                "{path} and {first} differ in `{key}`; merge only shards of one command"
            )));
        }
        let (shard, finished) = (run.setup.shard, run.finished_seeds()?.len());
        let mut rivals = [Some((path.as_path(), finished)), chosen.remove(&shard.index)];
        rivals.sort_by_key(|rival| rival.map(|(_, finished)| finished));
        let [spare, kept] = rivals;
        notes.extend(spare.map(|(path, _)| format!("Ignored {}, another copy of shard {shard}.", path.display())));
        chosen.extend(kept.map(|kept| (shard.index, kept)));
    }
    let missing: Vec<String> =
        (1..=count).filter(|index| !chosen.contains_key(index)).map(|index| format!("{index}/{count}")).collect();
    if !missing.is_empty() {
        let missing = list(&missing.iter().map(String::as_str).collect::<Vec<_>>());
        return Err(Error::Input(format!("missing shards: {missing}; run each with --shard, and merge them all")));
    }
    let merged = Setup { shard: Shard::WHOLE, merged_from: count.max(whole.merged_from), ..whole };
    let mut caps = Vec::new();
    let mut prices = None;
    for (path, _) in chosen.values() {
        let run = RunFile::open(path)?;
        caps.push((run.setup.shard, run.caps));
        if let Some(own) = run.prices()? {
            keep_dearest(prices.get_or_insert_default(), own);
        }
    }
    store::combine(out, &merged, Caps::of_merged(&caps), prices, chosen.values().map(|(path, _)| *path))?;
    if !RunFile::open(out)?.is_complete()? {
        notes.push(format!("Some shards are unfinished; `shotclock resume {}` plays the rest.", out.display()));
    }
    Ok(notes)
}

/// Where shards disagree, a known price is kept over an assumed one, and then the dearer, so that the cap holds.
fn keep_dearest(kept: &mut StoredPrices, others: StoredPrices) {
    let rank = |quote: &Quote| (quote.source != PriceSource::Assumed, quote.price.input + quote.price.output);
    for (name, quote) in others {
        if kept.get(&name).is_none_or(|earlier| rank(&quote) > rank(earlier)) {
            kept.insert(name, quote);
        }
    }
}

fn without_index(setup: &Setup) -> Setup {
    Setup { shard: Shard { index: 1, ..setup.shard }, ..setup.clone() }
}
