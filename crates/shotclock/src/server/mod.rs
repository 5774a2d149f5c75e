//! `serve`: the arena page, and the API through which it starts, follows and reads runs.

mod guard;
mod orders;
mod runs;
mod watch;

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::json;
use shotclock_arena::store::RunFile;
use shotclock_arena::{Error, Result, Stop};
use shotclock_players::Keys;

use crate::terminal::{self, say};
use guard::Guard;
use orders::Job;

const MAX_REQUEST_BYTES: usize = 64 << 10;

struct Server {
    folder: PathBuf,
    /// The run that `serve` was given, which may have any name.
    named: Option<String>,
    /// Keys typed into the page. They are kept nowhere else.
    entered: Mutex<Keys>,
    /// The runs that this server has started, by name.
    jobs: Mutex<BTreeMap<String, Arc<Job>>>,
}

type Shared = axum::extract::State<Arc<Server>>;

/// A request that cannot be met, and why in one line.
struct Refusal(StatusCode, String);

type Reply<T = Json<serde_json::Value>> = std::result::Result<T, Refusal>;

/// Serves until Ctrl-C. `run` is a run file to open, or a folder of them.
pub fn serve(run: Option<&Path>, port: Option<u16>) -> Result<()> {
    let (folder, named) = match run {
        None => (PathBuf::from("runs"), None),
        Some(folder) if folder.is_dir() => (folder.to_owned(), None),
        Some(file) => {
            let file = RunFile::open(file)?.path().canonicalize().map_err(|why| Error::Input(why.to_string()))?;
            (file.parent().unwrap_or(&file).to_owned(), file.file_name().map(|name| name.display().to_string()))
        }
    };
    let cannot = |why| Error::Failed(format!("cannot serve on 127.0.0.1: {why}; try another --port"));
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().map_err(cannot)?;
    let listener =
        runtime.block_on(tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0)))).map_err(cannot)?;
    let guard = Arc::new(Guard::new(listener.local_addr().map_err(cannot)?.port())?);
    let halt = crate::signals::halt_on_signals();
    terminal::print(&format!("{}\n", guard.url(named.as_deref())), false)?;
    say(format_args!("Open that address to see the arena. Runs are kept in {}. Ctrl-C stops it.", folder.display()));

    let server = Arc::new(Server { folder, named, entered: Mutex::default(), jobs: Mutex::default() });
    let app = routes().with_state(server.clone()).layer(middleware::from_fn_with_state(guard, guard::admit));
    let listener = axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
    let served = runtime.block_on(halt.or(axum::serve(listener, app).into_future()));
    let jobs: Vec<_> = server.jobs.lock().unwrap().values().cloned().collect();
    jobs.iter().for_each(|job| drop(job.halt.raise(Stop::Interrupted)));
    jobs.iter().for_each(|job| job.join());
    runtime.shutdown_background();
    served.unwrap_or(Ok(())).map_err(cannot)
}

fn routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/", get(Html(shotclock_page::HTML)))
        .route("/api/info", get(orders::info))
        .route("/api/keys", post(orders::enter_key))
        .route("/api/check", post(orders::check))
        .route("/api/estimate", post(orders::estimate))
        .route("/api/runs", get(runs::list).post(orders::start))
        .route("/api/runs/{name}", get(runs::dossier))
        .route("/api/runs/{name}/status", get(runs::status))
        .route("/api/runs/{name}/stop", post(orders::stop))
        .route("/api/runs/{name}/resume", post(orders::resume))
        .route("/api/runs/{name}/engine", get(runs::engine))
        .route("/api/runs/{name}/matches", get(runs::matches))
        .route("/api/runs/{name}/matches/{id}", get(runs::viewing))
        .route("/api/runs/{name}/matches/{id}/video", get(runs::video))
        .route("/api/runs/{name}/matches/{id}/live", get(watch::live))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
}

impl Server {
    /// Where the run of this name is, if it is a plain file in the folder. A link could lead out of it.
    fn path(&self, name: &str) -> Reply<PathBuf> {
        let path = self.folder.join(name);
        let is_listed = name.ends_with(".db") && !name.starts_with('.') || self.named.as_deref() == Some(name);
        let is_inside =
            path.file_name().is_some_and(|own| own == name) && path.symlink_metadata().is_ok_and(|file| file.is_file());
        (is_listed && is_inside)
            .then_some(path)
            .ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "there is no such run".into()))
    }

    fn open(&self, name: &str) -> Reply<RunFile> {
        Ok(RunFile::open(&self.path(name)?)?)
    }

    fn job(&self, name: &str) -> Option<Arc<Job>> {
        self.jobs.lock().unwrap().get(name).cloned()
    }
}

/// Does disk or CPU work away from the threads that keep the sockets moving.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Reply<T> + Send + 'static) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(|why| Error::Failed(why.to_string()))?
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = if matches!(error, Error::Input(_)) { StatusCode::BAD_REQUEST } else { StatusCode::CONFLICT };
        Self(status, error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
