//! `serve`: the arena page, and the API through which it starts, follows and reads runs.

mod actions;
mod cases;
mod guard;
mod job;
mod labels;
mod language;
mod last_index;
#[cfg(test)]
mod page_types;
mod reply;
mod run_form;
mod run_list;
mod runs;
mod state;
mod status;
mod uploads;
mod watch;

use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::response::Html;
use axum::routing::{get, post};
use axum::{Router, middleware};
use shotclock_core::{Error, Result};
use shotclock_record::RunFile;
use shotclock_wording::message;
use tokio::net::TcpListener;

use crate::signals::halt_on_signals;
use crate::terminal::{self, say};
use guard::Guard;
use state::Server;
use uploads::MAX_UPLOAD_BYTES;

const MAX_REQUEST_BYTES: usize = 64 << 10;
const THREADS: usize = 2;

/// Serves until Ctrl-C. `run` is a run file to open, or a folder of them.
pub fn serve(run: Option<&Path>, port: Option<u16>) -> Result<()> {
    let server = Arc::new(server_for(run)?);
    let cannot = |why| Error::Failed(message!("server-cannot-listen", why));
    let runtime = shotclock_calls::runtime(THREADS, || {})?;
    let listener = runtime
        .block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0))))
        .map_err(cannot)?;
    let guard = Arc::new(Guard::new(listener.local_addr().map_err(cannot)?.port())?);
    let halt = halt_on_signals();
    terminal::print(&format!("{}\n", guard.url(server.given_run.as_deref())), false)?;
    say(format_args!(
        "Open that address to see the arena. Runs are kept in {}. Ctrl-C stops it.",
        server.folder.display()
    ));

    let app = routes()
        .with_state(server.clone())
        .layer(middleware::from_fn_with_state(guard, guard::admit))
        .layer(middleware::from_fn(reply::reword_refusals));
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    let served = runtime.block_on(halt.or(axum::serve(listener, app).into_future()));
    let jobs: Vec<_> = server.jobs.lock().unwrap().values().cloned().collect();
    jobs.iter().for_each(|job| job.interrupt());
    jobs.iter().for_each(|job| job.wait());
    runtime.shutdown_background();
    served.unwrap_or(Ok(())).map_err(cannot)
}

fn server_for(run: Option<&Path>) -> Result<Server> {
    if let Some(folder) =
        run.filter(|path| !path.exists() && path.extension().is_none_or(|extension| extension != "db"))
    {
        std::fs::create_dir_all(folder).map_err(|why| Error::Input(message!("cannot-write", path = folder, why)))?;
    }
    Ok(match run {
        None => Server {
            folder: "runs".into(),
            ..Server::default()
        },
        Some(folder) if folder.is_dir() => Server {
            folder: folder.to_owned(),
            ..Server::default()
        },
        Some(file) => {
            let file = RunFile::open(file)?
                .path()
                .canonicalize()
                .map_err(|why| Error::Input(message!("run-cannot-read", path = file, why)))?;
            let given_run = file.file_name().map(|name| name.display().to_string());
            Server {
                folder: file.parent().unwrap_or(&file).to_owned(),
                given_run,
                ..Server::default()
            }
        }
    })
}

fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/", get(Html(shotclock_page::HTML)))
        .route("/api/info", get(actions::info))
        .route("/api/keys", post(actions::enter_key))
        .route("/api/check", post(actions::check))
        .route("/api/estimate", post(actions::estimate))
        .route(
            "/api/uploads",
            post(cases::upload).layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES)),
        )
        .route("/api/runs", get(run_list::list).post(actions::start))
        .route("/api/runs/{name}", get(runs::report))
        .route("/api/runs/{name}/saved", get(runs::saved_report))
        .route("/api/runs/{name}/status", get(runs::status))
        .route("/api/runs/{name}/stop", post(actions::stop))
        .route("/api/runs/{name}/resume", post(actions::resume))
        .route("/api/runs/{name}/estimate", post(actions::estimate_rest))
        .route("/api/runs/{name}/cases", get(cases::list))
        .route("/api/runs/{name}/labels", get(labels::list).post(labels::store))
        .route("/api/runs/{name}/matches", get(runs::matches))
        .route("/api/runs/{name}/matches/{id}", get(runs::one_match))
        .route("/api/runs/{name}/matches/{id}/log", get(runs::log))
        .route("/api/runs/{name}/matches/{id}/video", get(runs::video))
        .route("/api/runs/{name}/matches/{id}/live", get(watch::live))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
}
