//! Turns what the page sends into a request. The page may name no file, no program and no URL for a key.

use std::collections::BTreeMap;
use std::path::PathBuf;

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use shotclock_arena::{RunRequest, Subject, require_fileless};
use shotclock_core::{Error, Result, unknown};
use shotclock_players::{Spec, storable, trust_needed};
use shotclock_tasks::parse_source;

use super::reply::{Refusal, Reply};
use super::uploads::Uploads;

/// The options that name no file.
const OPTIONS: [&str; 13] = [
    "brief",
    "keep_copies",
    "limit",
    "seeds",
    "seed",
    "clock",
    "think_time",
    "deadline",
    "pace",
    "max_cost",
    "max_calls",
    "until_decided",
    "engine",
];
const RESUME_OPTIONS: [&str; 6] = ["drop", "seeds", "limit", "complete", "max_cost", "max_calls"];

/// The values of a form's fields, by key.
pub type Fields = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunForm {
    #[serde(default)]
    kind: RunKind,
    game: Option<String>,
    cases: Option<CasesForm>,
    #[serde(default)]
    players: Vec<String>,
    #[serde(default)]
    set: Fields,
    #[serde(default)]
    options: Fields,
    delays: Option<String>,
    against: Option<String>,
}

/// An uploaded file, and which of its columns to use.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CasesForm {
    upload: u64,
    #[serde(default)]
    labels: Vec<String>,
    #[serde(default)]
    inputs: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RunKind {
    #[default]
    Run,
    Drill,
    Sweep,
}

impl RunForm {
    pub fn request(&self, uploads: &Uploads) -> Reply<RunRequest> {
        let mut request = match (&self.game, &self.cases) {
            (Some(game), None) if parse_source(game).is_some() => return Err(untrusted("a simulator is a program")),
            (Some(game), None) => RunRequest::new(Subject::Task(game.clone())),
            (None, Some(cases)) => cases.request(uploads)?,
            _ => return Err(Error::Input("give either `game` or `cases`".into()).into()),
        };
        request.players = allowed_players(&self.players)?;
        request.settings = self
            .set
            .iter()
            .filter_map(|(key, value)| Some((key.clone(), as_typed(value)?)))
            .collect();
        apply(&mut request, &self.options, &OPTIONS)?;
        allowed_players(self.against.as_slice())?;
        match self.kind {
            RunKind::Run => {}
            RunKind::Drill => request.make_drill()?,
            RunKind::Sweep => request.make_sweep(self.delays.as_deref(), self.against.as_deref())?,
        }
        Ok(request)
    }
}

impl CasesForm {
    fn request(&self, uploads: &Uploads) -> Reply<RunRequest> {
        let mut request = RunRequest::new(Subject::Cases(uploads.get(self.upload)?));
        self.labels.iter().try_for_each(|label| request.set("label", label))?;
        self.inputs.iter().try_for_each(|input| request.set("input", input))?;
        Ok(request)
    }
}

/// What may change when a run is resumed.
#[derive(Deserialize)]
pub struct ResumeForm {
    /// The players to add.
    #[serde(default)]
    add: Vec<String>,
    #[serde(flatten)]
    options: Fields,
}

impl ResumeForm {
    pub fn request(&self, run: PathBuf) -> Reply<RunRequest> {
        let mut request = RunRequest::new(Subject::Resume(run));
        request.added = allowed_players(&self.add)?;
        apply(&mut request, &self.options, &RESUME_OPTIONS)?;
        Ok(request)
    }
}

/// Reads players, and refuses any that the page may not enter.
pub fn allowed_players(players: &[String]) -> Reply<Vec<Spec>> {
    let read = |player: &String| {
        let spec: Spec = player.parse().map_err(Error::from)?;
        storable(&spec).map_err(Error::from)?;
        refuse_trust(trust_needed(&spec))?;
        require_fileless(&spec)?;
        Ok(spec)
    };
    players.iter().map(read).collect()
}

/// Refuses whatever needs the user's trust.
pub fn refuse_trust(need: Option<String>) -> Reply<()> {
    need.map_or(Ok(()), |need| Err(untrusted(&need)))
}

fn untrusted(need: &str) -> Refusal {
    Refusal(
        StatusCode::FORBIDDEN,
        format!("{need}, which only the command line may allow"),
    )
}

fn apply(request: &mut RunRequest, fields: &Fields, allowed: &[&str]) -> Result<()> {
    for (key, value) in fields {
        if !allowed.contains(&key.as_str()) {
            return Err(Error::Input(unknown("option", key, allowed)));
        }
        as_typed(value).iter().try_for_each(|value| request.set(key, value))?;
    }
    Ok(())
}

/// Returns a value as it would be typed on the command line, or `None` for an empty field.
fn as_typed(value: &Value) -> Option<String> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    (!value.is_null() && !text.trim().is_empty()).then_some(text)
}
