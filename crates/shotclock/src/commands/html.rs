//! `report --html`: the page, with a run's findings and some of its replays inside.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use shotclock_arena::report::MatchLine;
use shotclock_arena::report::format::count;
use shotclock_arena::store::RunFile;
use shotclock_arena::{Error, Result};

use crate::dossier::{Dossier, Viewing};
use crate::terminal::say;

/// The first matches are embedded up to these limits, so that the file stays fit to send.
const MOST_MATCHES: u64 = 300;
const MOST_REPLAY_BYTES: usize = 3 << 20;

pub fn save(run: &RunFile, out: &Path) -> Result<()> {
    let is_report = |text: String| text.contains(r#"<script id="shotclock-data""#);
    if out.symlink_metadata().is_ok() && !fs::read_to_string(out).is_ok_and(is_report) {
        return Err(Error::Input(format!(
            "{} exists and is not a Shotclock report; choose another name",
            out.display()
        )));
    }
    let dossier = Dossier::new(run)?;
    let worst = dossier.report.drill.iter().flat_map(|drill| &drill.worst);
    let mut ids: BTreeSet<u64> = worst.map(|blunder| blunder.match_id).collect();
    let mut bytes = 0;
    for id in run.match_ids(0, MOST_MATCHES)? {
        bytes += run.replay_json(id)?.map_or(0, |replay| replay.len());
        ids.extend((bytes <= MOST_REPLAY_BYTES).then_some(id));
    }
    let viewings: Vec<Viewing> = ids.iter().map(|&id| Viewing::stored(run, id)).collect::<Result<_>>()?;
    let (matches, engine) = (MatchLine::read(run, ids)?, BASE64_STANDARD.encode(run.engine()?));
    let data = json!({ "dossier": dossier, "matches": matches, "viewings": viewings, "engine": engine });
    fs::write(out, shotclock_page::with_data(&data.to_string()))
        .map_err(|why| Error::Failed(format!("cannot write {}: {why}", out.display())))?;
    say(format_args!("Wrote {}, with {}", out.display(), count(viewings.len() as u64, "replay")));
    Ok(())
}
