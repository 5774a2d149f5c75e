//! Reading the runs in the folder.

use std::time::UNIX_EPOCH;

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use shotclock_arena::report::{MatchLine, MatchLog};
use shotclock_arena::store::RunFile;
use shotclock_arena::{Error, Halt, Progress, Stream};

use super::{Reply, Server, Shared, blocking};
use crate::commands::film_match;
use crate::dossier::{Dossier, Viewing};

const MOST_MATCHES_A_PAGE: u64 = 1000;

#[derive(Deserialize)]
pub struct Page {
    offset: Option<u64>,
    limit: Option<u64>,
}

pub async fn list(State(server): Shared) -> Reply {
    blocking(move || {
        let files = std::fs::read_dir(&server.folder).into_iter().flatten().flatten();
        let mut runs: Vec<Value> = files.filter_map(|file| server.summary(file.file_name().to_str()?)).collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run["modified_ms"].as_u64()));
        Ok(Json(json!({ "runs": runs })))
    })
    .await
}

pub async fn dossier(State(server): Shared, Path(name): Path<String>) -> Reply {
    blocking(move || {
        // Taken first, so that a run which is said to have ended is whole in the dossier.
        let status = server.status(&name)?;
        let mut dossier = json!(Dossier::new(&server.open(&name)?)?);
        dossier["status"] = status;
        Ok(Json(dossier))
    })
    .await
}

pub async fn status(State(server): Shared, Path(name): Path<String>) -> Reply {
    blocking(move || server.status(&name).map(Json)).await
}

pub async fn matches(State(server): Shared, Path(name): Path<String>, Query(page): Query<Page>) -> Reply {
    blocking(move || {
        let run = server.open(&name)?;
        let ids = run.match_ids(page.offset.unwrap_or(0), page.limit.unwrap_or(100).min(MOST_MATCHES_A_PAGE))?;
        Ok(Json(json!({ "total": run.match_count()?, "matches": MatchLine::read(&run, ids)? })))
    })
    .await
}

pub async fn viewing(State(server): Shared, Path((name, id)): Path<(String, u64)>) -> Reply {
    blocking(move || {
        let run = server.open(&name)?;
        let mut viewing = json!(Viewing::stored(&run, id)?);
        viewing["log"] = json!(MatchLog::new(&run, id)?);
        Ok(Json(viewing))
    })
    .await
}

pub async fn engine(State(server): Shared, Path(name): Path<String>) -> Reply<Vec<u8>> {
    blocking(move || Ok(server.open(&name)?.engine()?)).await
}

pub async fn video(State(server): Shared, Path((name, id)): Path<(String, u64)>) -> Reply<impl IntoResponse> {
    let film = blocking(move || {
        let cannot = |why| Error::Failed(format!("cannot make the video: {why}"));
        let folder = tempfile::tempdir().map_err(cannot)?;
        let out = folder.path().join("match.mp4");
        film_match(&server.open(&name)?, id, &out, &Halt::default())?;
        Ok(std::fs::read(out).map_err(cannot)?)
    });
    let download = format!("attachment; filename=\"match-{id}.mp4\"");
    Ok(([(header::CONTENT_TYPE, "video/mp4".to_owned()), (header::CONTENT_DISPOSITION, download)], film.await?))
}

impl Server {
    fn summary(&self, name: &str) -> Option<Value> {
        let run = self.open(name).ok()?;
        let modified = run.path().metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some(json!({
            "name": name,
            "title": run.setup.title(),
            "clock": run.setup.clock.kind,
            "players": run.setup.entrants.iter().map(|entrant| entrant.name()).collect::<Value>(),
            "seeds": run.counted_seeds().ok()?.len(),
            "seeds_planned": run.setup.own_seed_count(),
            "complete": run.is_complete().ok()?,
            "running": self.job(name).is_some_and(|job| job.is_running()),
            "modified_ms": modified.as_millis() as u64,
        }))
    }

    fn status(&self, name: &str) -> Reply<Value> {
        let job = self.job(name);
        let running = job.as_ref().filter(|job| job.is_running());
        let progress = match running {
            Some(job) => job.progress.lock().unwrap().clone(),
            None => at_rest(&self.open(name)?)?,
        };
        let playing = running.into_iter().flat_map(|job| {
            let line = |stream: &Stream| {
                let seats: Value = stream.players.iter().map(|&player| job.setup.entrants[player].name()).collect();
                json!({ "id": stream.id, "seed": stream.seed, "seats": seats, "person": stream.person })
            };
            job.gallery.streams().into_iter().map(move |stream| line(&stream))
        });
        let mut status = json!(progress);
        status["running"] = running.is_some().into();
        status["playing"] = playing.collect();
        status["stopped"] = job.as_ref().and_then(|job| job.ended.lock().unwrap().clone().flatten()).into();
        Ok(status)
    }
}

fn at_rest(run: &RunFile) -> Reply<Progress> {
    let (matches_done, planned) = (run.match_count()?, run.setup.own_seed_count() * run.setup.matches_per_seed());
    let matches = if run.is_complete()? { matches_done } else { planned };
    let mut progress = Progress { matches_done, matches, ..Progress::default() };
    run.each_call(|call| {
        progress.calls += 1;
        progress.spent_usd += call.cost_usd().or(call.reserved_usd).unwrap_or(0.0);
    })?;
    Ok(progress)
}
