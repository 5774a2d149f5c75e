//! The requests that read a run.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header;
use axum::response::Html;
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use shotclock_calls::Halt;
use shotclock_core::Error;
use shotclock_report::{MatchLine, MatchLog, Report, ReportOptions};
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::Language;
use shotclock_wording::message;

use super::language::PageLanguage;
use super::reply::{Reply, blocking};
use super::state::SharedServer;
use super::status::RunStatus;
use crate::commands::html::saved_page;
use crate::match_video::save_whole_match;
use crate::video_style::VideoStyle;
use crate::views::match_view::{MatchView, match_log};
use crate::views::report_view::ReportView;

const DEFAULT_PAGE_SIZE: u64 = 100;
const MAX_PAGE_SIZE: u64 = 1000;

#[derive(Serialize, ts_rs::TS)]
pub struct ServedReport {
    #[serde(flatten)]
    view: ReportView,
    status: RunStatus,
}

#[derive(Deserialize)]
pub struct PageQuery {
    offset: Option<u64>,
    limit: Option<u64>,
}

#[derive(Serialize, ts_rs::TS)]
pub struct MatchPage {
    total: u64,
    matches: Vec<MatchLine>,
}

pub async fn report(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path(name): Path<String>,
    Query(given): ReportQuery,
) -> Reply<Json<ServedReport>> {
    blocking(move || {
        // The status is taken first, so that a run which is said to have ended is whole in the report.
        let status = RunStatus::of(&server, &name, language)?;
        let run = server.open(&name)?;
        if run.setup.source.cases().is_some() && !status.running {
            // The page asks for cases next.
            tokio::task::spawn_blocking(move || server.open(&name).map(|run| server.last_index.of(&run)));
        }
        let view = ReportView::new(Report::with_options(&run, &report_options(language, given)?)?)?;
        Ok(Json(ServedReport { view, status }))
    })
    .await
}

pub async fn saved_report(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path(name): Path<String>,
    Query(given): ReportQuery,
) -> Reply<Html<String>> {
    blocking(move || {
        let run = server.open(&name)?;
        let report = Report::with_options(&run, &report_options(language, given)?)?;
        Ok(Html(saved_page(&run, report, Some(language))?.0))
    })
    .await
}

/// A query may hold other keys too.
pub type ReportQuery = Query<Vec<(String, String)>>;

pub fn report_options(language: Language, mut given: Vec<(String, String)>) -> Reply<ReportOptions> {
    given.retain(|(key, _)| ReportOptions::has_key(key));
    Ok(ReportOptions::parse(language, given)?)
}

pub async fn status(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path(name): Path<String>,
) -> Reply<Json<RunStatus>> {
    blocking(move || RunStatus::of(&server, &name, language).map(Json)).await
}

pub async fn matches(
    State(server): SharedServer,
    Path(name): Path<String>,
    Query(page): Query<PageQuery>,
) -> Reply<Json<MatchPage>> {
    blocking(move || {
        let run = server.open(&name)?;
        let ids = run.match_ids(page.offset(), page.limit())?;
        Ok(Json(MatchPage {
            total: run.match_count()?,
            matches: MatchLine::read(&run, ids, None)?,
        }))
    })
    .await
}

pub async fn one_match(State(server): SharedServer, Path((name, id)): Path<(String, u64)>) -> Reply<Json<MatchView>> {
    blocking(move || {
        let run = server.open(&name)?;
        let mut view = MatchView::stored(&run, id, None)?;
        if view.log.is_none() {
            view.log = Some(match_log(&run, id)?);
        }
        Ok(Json(view))
    })
    .await
}

pub async fn log(State(server): SharedServer, Path((name, id)): Path<(String, u64)>) -> Reply<Json<MatchLog>> {
    blocking(move || Ok(Json(match_log(&server.open(&name)?, id)?))).await
}

pub async fn video(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Path((name, id)): Path<(String, u64)>,
) -> Reply<impl IntoResponse> {
    let video = blocking(move || {
        let cannot = |why| Error::Failed(message!("server-no-video", why));
        let folder = tempfile::tempdir().map_err(cannot)?;
        let out = folder.path().join("match.mp4");
        let run = server.open(&name)?;
        let style = VideoStyle::new(&run, language)?;
        save_whole_match(&run, id, &out, &SimulatorOptions::default(), &style, &Halt::default())?;
        Ok(std::fs::read(out).map_err(cannot)?)
    });
    let download = format!("attachment; filename=\"match-{id}.mp4\"");
    Ok((
        [
            (header::CONTENT_TYPE, "video/mp4".to_owned()),
            (header::CONTENT_DISPOSITION, download),
        ],
        video.await?,
    ))
}

impl PageQuery {
    pub fn offset(&self) -> u64 {
        self.offset.unwrap_or(0)
    }

    pub fn limit(&self) -> u64 {
        self.limit.unwrap_or(DEFAULT_PAGE_SIZE).min(MAX_PAGE_SIZE)
    }
}
