//! Everything that the page can ask for that calls a model.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use shotclock_arena::{Error, Gallery, Halt, Opened, Options, Progress, Result, Setup, Stop, Supplies, Tournament};
use shotclock_core::unknown;
use shotclock_players::{Spec, key_variables, trust_needed};

use super::{Refusal, Reply, Server, Shared, blocking, runs};
use crate::film::Format;

/// The options that name no file.
const OPTIONS: [&str; 10] =
    ["seeds", "seed", "clock", "think_time", "deadline", "pace", "max_cost", "max_calls", "until_decided", "engine"];
const RESUME_OPTIONS: [&str; 3] = ["seeds", "max_cost", "max_calls"];

/// A run that this server has started. It goes on whether or not a page is open.
pub struct Job {
    pub setup: Setup,
    pub halt: Halt,
    pub gallery: Gallery,
    pub progress: Mutex<Progress>,
    /// `None` while it runs, and then why it stopped early if it did.
    pub ended: Mutex<Option<Option<String>>>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    #[serde(default)]
    kind: Kind,
    game: String,
    #[serde(default)]
    players: Vec<String>,
    #[serde(default)]
    set: BTreeMap<String, Value>,
    #[serde(default)]
    options: BTreeMap<String, Value>,
    delays: Option<String>,
    against: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Run,
    Drill,
    Sweep,
}

#[derive(Deserialize)]
pub struct Key {
    variable: String,
    value: String,
}

#[derive(Deserialize)]
pub struct Players {
    players: Vec<String>,
}

pub async fn info(State(server): Shared) -> Reply {
    blocking(move || {
        let supplies = server.supplies()?;
        let key = |(variable, kinds): (&str, _)| json!({ "variable": variable, "kinds": kinds, "present": supplies.keys.has(variable) });
        Ok(Json(json!({
            "version": env!("CARGO_PKG_VERSION"),
            "folder": server.folder.display().to_string(),
            "video": Format::Mp4.require_encoder().is_ok(),
            "keys": key_variables().into_iter().map(key).collect::<Value>(),
            "models": supplies.prices.players(),
        })))
    })
    .await
}

pub async fn enter_key(state: Shared, Json(Key { variable, value }): Json<Key>) -> Reply {
    if !key_variables().contains_key(variable.as_str()) {
        // The name is not repeated, in case the key was typed in its place.
        return Err(Error::Input("that is not the name of a provider's key".into()).into());
    }
    state.entered.lock().unwrap().set(variable, &value);
    info(state).await
}

pub async fn check(State(server): Shared, Json(Players { players }): Json<Players>) -> Reply {
    let specs = players.iter().map(|player| from_the_page(player)).collect::<Reply<_>>()?;
    blocking(move || Ok(Json(json!({ "players": shotclock_arena::check(specs, &server.supplies()?)? })))).await
}

pub async fn estimate(State(server): Shared, Json(order): Json<Order>) -> Reply {
    blocking(move || {
        let tournament = server.tournament(&order)?;
        let mut estimate = json!(tournament.estimate());
        estimate["text"] = tournament.estimate().to_string().into();
        Ok(Json(estimate))
    })
    .await
}

pub async fn start(State(server): Shared, Json(order): Json<Order>) -> Reply {
    blocking(move || {
        let tournament = server.tournament(&order)?;
        let path = tournament.fresh_path(&server.folder);
        let name = path.file_name().unwrap_or_default().display().to_string();
        server.launch(&name, tournament, |tournament| tournament.create(Some(&path)))?;
        Ok(Json(json!({ "name": name })))
    })
    .await
}

pub async fn stop(state: Shared, name: Path<String>) -> Reply {
    if let Some(job) = state.job(&name) {
        job.halt.raise(Stop::Interrupted);
    }
    runs::status(state, name).await
}

pub async fn resume(state: Shared, Path(name): Path<String>, Json(given): Json<BTreeMap<String, Value>>) -> Reply {
    let (server, own_name) = (state.0.clone(), name.clone());
    blocking(move || {
        let (run, mut options) = (server.open(&own_name)?, Options::default());
        apply(&mut options, &given, &RESUME_OPTIONS)?;
        run.setup.entrants.iter().try_for_each(|entrant| without_trust(&entrant.spec))?;
        let (setup, caps, path) =
            (run.setup.lengthened(options.seeds)?, options.caps.or(run.caps), run.path().to_owned());
        let tournament = Tournament::resuming(&run, setup, caps, &server.supplies()?)?;
        drop(run);
        server.launch(&own_name, tournament, |tournament| tournament.reopen(&path))
    })
    .await?;
    runs::status(state, Path(name)).await
}

impl Server {
    fn supplies(&self) -> Result<Supplies> {
        let supplies = Supplies::load(None)?;
        Ok(Supplies { keys: supplies.keys.overlaid(&self.entered.lock().unwrap()), ..supplies })
    }

    fn tournament(&self, order: &Order) -> Reply<Tournament> {
        let players = order.players.iter().map(|player| from_the_page(player)).collect::<Reply<_>>()?;
        let settings = order.set.iter().filter_map(|(key, value)| Some((key.clone(), text(value)?))).collect();
        let mut options = Options { game: Some(order.game.clone()), players, settings, ..Options::default() };
        apply(&mut options, &order.options, &OPTIONS)?;
        order.against.iter().try_for_each(|player| from_the_page(player).map(drop))?;
        match order.kind {
            Kind::Run => {}
            Kind::Drill => options.make_drill()?,
            Kind::Sweep => options.make_sweep(order.delays.as_deref(), order.against.as_deref())?,
        }
        Ok(Tournament::new(Setup::new(&options)?, options.caps, &self.supplies()?)?)
    }

    fn launch(&self, name: &str, tournament: Tournament, open: impl FnOnce(Tournament) -> Result<Opened>) -> Reply<()> {
        tournament.vet_bots()?;
        let job = Arc::new(Job {
            setup: tournament.setup().clone(),
            halt: Halt::default(),
            gallery: Gallery::default(),
            progress: Progress { matches: tournament.estimate().matches, ..Progress::default() }.into(),
            ended: None.into(),
            thread: None.into(),
        });
        let (opened, own) = (open(tournament.watched_from(&job.gallery))?, job.clone());
        *job.thread.lock().unwrap() = Some(std::thread::spawn(move || {
            let played = opened.play(None, &own.halt, |progress| *own.progress.lock().unwrap() = progress);
            let stopped = played.map_or_else(|error| Some(error.to_string()), |stop| stop.map(|stop| stop.to_string()));
            *own.ended.lock().unwrap() = Some(stopped);
        }));
        self.jobs.lock().unwrap().insert(name.to_owned(), job);
        Ok(())
    }
}

impl Job {
    pub fn is_running(&self) -> bool {
        self.ended.lock().unwrap().is_none()
    }

    pub fn join(&self) {
        drop(self.thread.lock().unwrap().take().map(JoinHandle::join));
    }
}

/// A player that the page may enter: not a file, a program, or a key bound for a URL of the page's choosing.
fn from_the_page(player: &str) -> Reply<Spec> {
    let spec: Spec = player.parse().map_err(Error::from)?;
    shotclock_players::storable(&spec).map_err(Error::from)?;
    without_trust(&spec)?;
    shotclock_arena::require_fileless(&spec)?;
    Ok(spec)
}

fn without_trust(spec: &Spec) -> Reply<()> {
    match trust_needed(spec) {
        Some(wish) => Err(Refusal(StatusCode::FORBIDDEN, format!("{wish}, which only the command line may allow"))),
        None => Ok(()),
    }
}

fn apply(options: &mut Options, given: &BTreeMap<String, Value>, allowed: &[&str]) -> Result<()> {
    given.iter().try_for_each(|(key, value)| match text(value) {
        _ if !allowed.contains(&key.as_str()) => Err(Error::Input(unknown("option", key, allowed))),
        Some(value) => options.set(key, &value),
        None => Ok(()),
    })
}

/// A value as it would be typed. An empty field is none.
fn text(value: &Value) -> Option<String> {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    (!value.is_null() && !text.trim().is_empty()).then_some(text)
}
