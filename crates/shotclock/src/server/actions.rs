//! The requests that set keys, check players, and start or stop runs.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use shotclock_arena::{CheckResult, Estimate, RunPlan, RunRequest};
use shotclock_core::Error;
use shotclock_players::key_variables;
use shotclock_wording::{Language, message};

use super::job::Job;
use super::language::{PageLanguage, reword};
use super::reply::{Reply, blocking};
use super::run_form::{ResumeForm, RunForm, allowed_players, refuse_trust};
use super::state::{Server, SharedServer};
use super::status::RunStatus;
use super::uploads::MAX_UPLOAD_BYTES;
use crate::catalogue::Games;
use crate::film::Format;

#[derive(Serialize, ts_rs::TS)]
pub struct ServerInfo {
    version: &'static str,
    folder: String,
    video: bool,
    keys: Vec<KeyStatus>,
    /// The players to suggest.
    models: Vec<String>,
    max_upload_bytes: usize,
}

#[derive(Serialize, ts_rs::TS)]
struct KeyStatus {
    variable: &'static str,
    /// The kinds of player that use it.
    kinds: BTreeSet<&'static str>,
    present: bool,
}

#[derive(Deserialize, ts_rs::TS)]
pub struct EnteredKey {
    variable: String,
    value: String,
}

#[derive(Deserialize, ts_rs::TS)]
pub struct CheckForm {
    players: Vec<String>,
    #[ts(optional)]
    game: Option<String>,
}

#[derive(Serialize, ts_rs::TS)]
pub struct CheckReply {
    players: Vec<CheckResult>,
}

#[derive(Serialize, ts_rs::TS)]
pub struct EstimateReply {
    #[serde(flatten)]
    estimate: Estimate,
    text: String,
}

#[derive(Serialize, ts_rs::TS)]
pub struct StartReply {
    name: String,
}

pub async fn info(State(server): SharedServer) -> Reply<Json<ServerInfo>> {
    blocking(move || {
        let resources = server.resources()?;
        let key_status = |(variable, kinds)| KeyStatus {
            variable,
            kinds,
            present: resources.keys.has(variable),
        };
        Ok(Json(ServerInfo {
            version: env!("CARGO_PKG_VERSION"),
            folder: server.folder.display().to_string(),
            video: Format::Mp4.require_encoder().is_ok(),
            keys: key_variables().into_iter().map(key_status).collect(),
            models: resources.prices.players(),
            max_upload_bytes: MAX_UPLOAD_BYTES,
        }))
    })
    .await
}

pub async fn enter_key(server: SharedServer, Json(key): Json<EnteredKey>) -> Reply<Json<ServerInfo>> {
    if !key_variables().contains_key(key.variable.as_str()) {
        // The name is not repeated, in case the key was typed in its place.
        return Err(Error::Input(message!("server-unknown-key")).into());
    }
    server.enter_key(key.variable, &key.value);
    info(server).await
}

pub async fn check(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Json(form): Json<CheckForm>,
) -> Reply<Json<CheckReply>> {
    blocking(move || {
        let mut players = shotclock_arena::check(
            allowed_players(&form.players)?,
            form.game.as_deref(),
            &Games,
            &server.resources()?,
        )?;
        for text in players
            .iter_mut()
            .flat_map(|result| result.problem.iter_mut().chain(&mut result.advice))
        {
            reword(text, language);
        }
        Ok(Json(CheckReply { players }))
    })
    .await
}

pub async fn estimate(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Json(form): Json<RunForm>,
) -> Reply<Json<EstimateReply>> {
    blocking(move || estimate_of(&server, language, form.request(&server.uploads)?)).await
}

pub async fn estimate_rest(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path(name): Path<String>,
    Json(form): Json<ResumeForm>,
) -> Reply<Json<EstimateReply>> {
    blocking(move || estimate_of(&server, language, form.request(server.path(&name)?)?)).await
}

fn estimate_of(server: &Server, language: Language, request: RunRequest) -> Reply<Json<EstimateReply>> {
    let estimate = plan(server, request)?.estimate().clone();
    Ok(Json(EstimateReply {
        text: estimate.worded(|line| line.for_page(language)),
        estimate,
    }))
}

pub async fn start(State(server): SharedServer, Json(form): Json<RunForm>) -> Reply<Json<StartReply>> {
    blocking(move || {
        Ok(Json(StartReply {
            name: start_job(&server, form.request(&server.uploads)?)?,
        }))
    })
    .await
}

pub async fn stop(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path(name): Path<String>,
) -> Reply<Json<RunStatus>> {
    if let Some(job) = server.job(&name) {
        job.interrupt();
    }
    blocking(move || RunStatus::of(&server, &name, language).map(Json)).await
}

pub async fn resume(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path(name): Path<String>,
    Json(form): Json<ResumeForm>,
) -> Reply<Json<RunStatus>> {
    blocking(move || {
        let request = form.request(server.path(&name)?)?;
        request.drop_players()?;
        start_job(&server, request)?;
        RunStatus::of(&server, &name, language).map(Json)
    })
    .await
}

fn plan(server: &Server, request: RunRequest) -> Reply<RunPlan> {
    let request = RunRequest {
        folder: Some(server.folder.clone()),
        ..request
    };
    refuse_trust(request.simulator_trust_needed()?)?;
    let plan = RunPlan::new(&request, &Games, &server.resources()?)?;
    refuse_trust(plan.trust_needed())?;
    Ok(plan)
}

fn start_job(server: &Server, request: RunRequest) -> Reply<String> {
    let job = Job::start(plan(server, request)?)?;
    let name = job.name.clone();
    server.jobs.lock().unwrap().insert(name.clone(), job);
    Ok(name)
}
