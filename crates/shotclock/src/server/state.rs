//! What the server's requests share.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use shotclock_calls::PlayerResources;
use shotclock_core::Result;
use shotclock_players::Keys;
use shotclock_record::RunFile;

use super::job::Job;
use super::reply::{Refusal, Reply};
use super::uploads::Uploads;

#[derive(Default)]
pub struct Server {
    /// The folder that holds the runs.
    pub folder: PathBuf,
    /// The run that `serve` was given, which may have any name.
    pub given_run: Option<String>,
    /// The keys that were typed into the page. They are kept nowhere else.
    pub entered_keys: Mutex<Keys>,
    /// The runs that this server has started, by name.
    pub jobs: Mutex<BTreeMap<String, Arc<Job>>>,
    pub uploads: Uploads,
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
            Err(Refusal(StatusCode::NOT_FOUND, "there is no such run".into()))
        }
    }

    pub fn open(&self, name: &str) -> Reply<RunFile> {
        Ok(RunFile::open(&self.path(name)?)?)
    }

    pub fn job(&self, name: &str) -> Option<Arc<Job>> {
        self.jobs.lock().unwrap().get(name).cloned()
    }

    pub fn resources(&self) -> Result<PlayerResources> {
        let resources = PlayerResources::load(None)?;
        Ok(PlayerResources {
            keys: resources.keys.overlaid(&self.entered_keys.lock().unwrap()),
            ..resources
        })
    }
}
