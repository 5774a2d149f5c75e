//! The requests that upload a file of cases, and that list a run's cases.

use super::language::PageLanguage;
use super::run_form::{Fields, apply};
use super::runs::{ReportQuery, report_options};
use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use shotclock_arena::RunRequest;
use shotclock_core::Error;
use shotclock_report::{CaseFilter, CasePage};
use shotclock_tasks::{Preview, Source};
use shotclock_wording::Language;
use shotclock_wording::Worded;
use shotclock_wording::{Message, message};

use super::reply::{Refusal, Reply, blocking};
use super::runs::PageQuery;
use super::state::SharedServer;
use super::uploads::MAX_UPLOAD_BYTES;

#[derive(Deserialize)]
pub struct UploadQuery {
    /// The file's name, whose extension gives its format.
    name: String,
    /// The options that say how to read it.
    #[serde(flatten)]
    options: Fields,
}

#[derive(Serialize, ts_rs::TS)]
pub struct UploadReply {
    id: u64,
    name: String,
    preview: Preview,
}

pub async fn upload(
    State(server): SharedServer,
    PageLanguage(language): PageLanguage,
    Query(UploadQuery { name, options }): Query<UploadQuery>,
    body: Result<Bytes, BytesRejection>,
) -> Reply<Json<UploadReply>> {
    let body = body.map_err(refuse_body)?;
    if name.contains(['/', '\\']) {
        return Err(Error::Input(message!("server-upload-name")).into());
    }
    blocking(move || {
        let source = Source::Contents {
            name: name.clone(),
            bytes: body[..].into(),
        };
        // The preview comes first, so that an unreadable file does not push out a good one.
        let mut request = RunRequest::default();
        apply(&mut request, &options)?;
        let mut preview = Preview::of(&source, &request.case_file)?;
        preview.problem = preview
            .problem
            .map(|Worded(why)| Worded(Message::verbatim(why.for_page(language))));
        let id = server.uploads.add(source);
        Ok(Json(UploadReply { id, name, preview }))
    })
    .await
}

pub async fn list(
    State(server): SharedServer,
    Path(name): Path<String>,
    Query(page): Query<PageQuery>,
    Query(mut filter): Query<CaseFilter>,
    Query(given): ReportQuery,
) -> Reply<Json<CasePage>> {
    blocking(move || {
        let run = server.open(&name)?;
        filter.deadline = report_options(Language::default(), given)?.deadline;
        Ok(Json(server.last_index.of(&run)?.page(
            &run,
            &filter,
            page.offset(),
            page.limit(),
        )?))
    })
    .await
}

fn refuse_body(rejection: BytesRejection) -> Refusal {
    let why = match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => message!("server-upload-size", mebibytes = MAX_UPLOAD_BYTES >> 20),
        _ => Message::verbatim(rejection.body_text()),
    };
    Refusal(rejection.status(), why)
}
