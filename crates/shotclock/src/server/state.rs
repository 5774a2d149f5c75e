//! What the server's requests share.

use super::last_index::LastIndex;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use shotclock_calls::PlayerResources;
use shotclock_core::Result;
use shotclock_players::Keys;
use shotclock_record::RunFile;
use shotclock_wording::message;

use super::job::Job;
use super::reply::{Refusal, Reply};
use super::uploads::Uploads;

#[derive(Default)]
pub struct Server {
    pub folder: PathBuf,
    pub given_run: Option<String>,
    /// The keys that were typed into the page. They are kept nowhere else.
    pub entered_keys: Mutex<Keys>,
    /// The variables that the page has said to forget, wherever their values come from.
    pub forgotten_keys: Mutex<BTreeSet<String>>,
    /// The runs that this server has started, by name.
    pub jobs: Mutex<BTreeMap<String, Arc<Job>>>,
    pub uploads: Uploads,
    pub last_index: LastIndex,
}

pub type SharedServer = axum::extract::State<Arc<Server>>;

impl Server {
    /// Returns where the run of this name is, if it is a plain file in the folder. A link could lead out of it.
    pub fn path(&self, name: &str) -> Reply<PathBuf> {
        let path = self.folder.join(name);
        let is_listed = name.ends_with(".db") && !name.starts_with('.') || self.given_run.as_deref() == Some(name);
        let is_inside =
            path.file_name().is_some_and(|own| own == name) && path.symlink_metadata().is_ok_and(|file| file.is_file());
        if is_listed && is_inside {
            Ok(path)
        } else {
            Err(Refusal(StatusCode::NOT_FOUND, message!("server-no-run")))
        }
    }

    pub fn open(&self, name: &str) -> Reply<RunFile> {
        Ok(RunFile::open(&self.path(name)?)?)
    }

    pub fn job(&self, name: &str) -> Option<Arc<Job>> {
        self.jobs.lock().unwrap().get(name).cloned()
    }

    /// Sets a key until the server ends. A blank one is forgotten, though `.env` and the environment stay as they are.
    pub fn enter_key(&self, variable: String, value: &str) {
        let mut entered = self.entered_keys.lock().unwrap();
        entered.set(variable.clone(), value);
        let mut forgotten = self.forgotten_keys.lock().unwrap();
        if entered.has(&variable) {
            forgotten.remove(&variable);
        } else {
            forgotten.insert(variable);
        }
    }

    pub fn resources(&self) -> Result<PlayerResources> {
        let mut resources = PlayerResources::load(None)?;
        resources.keys = resources.keys.overlaid(&self.entered_keys.lock().unwrap());
        for variable in self.forgotten_keys.lock().unwrap().iter() {
            resources.keys.withhold(variable);
        }
        Ok(resources)
    }
}
