//! The running copies of a simulator. There are as many as there have been episodes at once.

use std::sync::{Arc, Mutex};

use serde_json::json;
use shotclock_core::SimulatorDescription;
use shotclock_wording::{Message, message};

use super::connection::Connection;
use super::launch::Launch;

pub(super) struct Pool {
    /// If the simulator cannot be started, this says why. That matters only once an episode needs it.
    launch: Result<Launch, Message>,
    pub description: SimulatorDescription,
    idle: Mutex<Vec<Connection>>,
}

/// A simulator that one episode is using. It goes back to its pool when this is dropped.
pub(super) struct Lease {
    pub pool: Arc<Pool>,
    connection: Option<Connection>,
}

impl Pool {
    /// Starts a simulator, to learn what it is.
    pub fn describe(launch: Launch) -> Result<Self, Message> {
        let (connection, description) = Connection::open(&launch)?;
        Ok(Self {
            launch: Ok(launch),
            description,
            idle: vec![connection].into(),
        })
    }

    /// Starts nothing yet. Each copy must describe itself in this way.
    pub fn expecting(description: SimulatorDescription, launch: Result<Launch, Message>) -> Self {
        Self {
            launch,
            description,
            idle: Mutex::default(),
        }
    }

    pub fn lease(self: &Arc<Self>) -> Lease {
        Lease {
            pool: self.clone(),
            connection: None,
        }
    }

    /// Ends the copies that are not in use, so that the next episode gets a new one.
    pub fn end_idle(&self) {
        self.idle.lock().unwrap().clear();
    }

    fn idle_or_new(&self) -> Result<Connection, Message> {
        if let Some(connection) = self.idle.lock().unwrap().pop() {
            return Ok(connection);
        }
        let (connection, description) = Connection::open(self.launch.as_ref().map_err(Message::clone)?)?;
        let [expected, given] = [json!(self.description), json!(description)];
        let mut fields = expected.as_object().into_iter().flatten();
        // Whether it can draw depends on what is installed, and changes no result.
        match fields.find(|(key, value)| given[key] != **value && *key != "renders") {
            Some((key, _)) => Err(message!("simulator-changed", key)),
            None => Ok(connection),
        }
    }
}

impl Lease {
    /// Returns the simulator, which is started when it is first needed.
    pub fn connection(&mut self) -> Result<&mut Connection, Message> {
        Ok(match &mut self.connection {
            Some(connection) => connection,
            none => none.insert(self.pool.idle_or_new()?),
        })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let reusable = self.connection.take().filter(|connection| !connection.is_broken);
        self.pool.idle.lock().unwrap().extend(reusable);
    }
}
