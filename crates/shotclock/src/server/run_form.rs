//! Turns what the page sends into a request. The page may name no file, no program and no URL for a key.

use std::collections::BTreeMap;
use std::path::PathBuf;

use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::Value;
use shotclock_arena::{Experiment, RunRequest, Subject, group, require_fileless};
use shotclock_core::{Error, Result, unknown};
use shotclock_players::{Spec, storable, trust_needed};
use shotclock_tasks::parse_source;
use shotclock_wording::{Message, message};

use super::reply::{Refusal, Reply};
use super::uploads::Uploads;

pub type Fields = BTreeMap<String, Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunForm {
    #[serde(default)]
    kind: Experiment,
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
    #[serde(default)]
    tries_learned: bool,
}

impl RunForm {
    pub fn request(&self, uploads: &Uploads) -> Reply<RunRequest> {
        let mut request = match (&self.game, &self.cases) {
            (Some(game), None) if parse_source(game).is_some() => {
                return Err(untrusted(message!("server-no-simulators")));
            }
            (Some(game), None) => RunRequest::new(Subject::Task(game.clone())),
            (None, Some(cases)) => cases.request(uploads)?,
            _ => return Err(Error::Input(message!("server-one-task")).into()),
        };
        request.players = allowed_players(&self.players)?;
        request.settings = self
            .set
            .iter()
            .filter_map(|(key, value)| Some((key.clone(), as_typed(value)?)))
            .collect();
        request.experiment = self.kind;
        apply(&mut request, &self.options)?;
        request.against = allowed_players(self.against.as_slice())?.pop();
        if let Some(delays) = self.delays.as_ref().filter(|_| self.kind == Experiment::Sweep) {
            request.set("delays", delays)?;
        }
        Ok(request)
    }
}

impl CasesForm {
    fn request(&self, uploads: &Uploads) -> Reply<RunRequest> {
        let mut request = RunRequest::new(Subject::Cases(uploads.get(self.upload)?));
        request.tries_learned = self.tries_learned;
        self.labels.iter().try_for_each(|label| request.set("label", label))?;
        self.inputs.iter().try_for_each(|input| request.set("input", input))?;
        Ok(request)
    }
}

/// What may change when a run is resumed.
#[derive(Deserialize)]
pub struct ResumeForm {
    #[serde(default)]
    add: Vec<String>,
    #[serde(flatten)]
    options: Fields,
}

impl ResumeForm {
    pub fn request(&self, run: PathBuf) -> Reply<RunRequest> {
        let mut request = RunRequest::new(Subject::Resume(run));
        request.added = allowed_players(&self.add)?;
        apply(&mut request, &self.options)?;
        Ok(request)
    }
}

/// Reads players, and refuses any that the page may not enter.
pub fn allowed_players(players: &[String]) -> Reply<Vec<Spec>> {
    let read = |player: &String| {
        let spec: Spec = player.parse()?;
        storable(&spec)?;
        refuse_trust(trust_needed(&spec))?;
        require_fileless(&spec)?;
        Ok(spec)
    };
    players.iter().map(read).collect()
}

/// Refuses whatever needs the user's trust.
pub fn refuse_trust(need: Option<Message>) -> Reply<()> {
    need.map_or(Ok(()), |need| Err(untrusted(need)))
}

fn untrusted(need: Message) -> Refusal {
    Refusal(StatusCode::FORBIDDEN, message!("server-untrusted", need))
}

pub fn apply(request: &mut RunRequest, fields: &Fields) -> Result<()> {
    let allowed = request
        .options()
        .filter(|option| option.is_in(group::IN_PAGE))
        .map(|option| option.key);
    for (key, value) in fields {
        if allowed.clone().all(|allowed| allowed != key) {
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
