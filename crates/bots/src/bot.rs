//! A bot's code, and whether it can play.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::json;
use shotclock_core::{BotMoves, BotSupport, Error, Failure, Forfeit, Result};
use shotclock_extract::extract;
use shotclock_players::bot::{Engine, Pace, SandboxError, Sandboxes, Script};
use shotclock_record::{BotFile, Setup};
use shotclock_wording::{count, message};

use crate::files::FILE_KIND;

/// At a few milliseconds each, this many moves take QuickJS about a minute.
const MANY_MOVES: u64 = 20_000;

/// A bot that is ready to be put in a sandbox.
pub struct Bot {
    pub(crate) support: &'static BotSupport,
    path: String,
    /// Its script, or why its file holds none.
    script: Result<Arc<Script>, Forfeit>,
    /// This is set once one of its sandboxes has had to be killed.
    pub(crate) was_killed: AtomicBool,
}

/// What loading a bot showed.
pub enum Loaded {
    /// It can play.
    Playable {
        /// What its author should know.
        note: Option<String>,
    },
    /// It cannot play, for this reason.
    Unplayable(String),
}

impl Bot {
    /// Finds the code in a bot's file. It runs nothing.
    pub fn new(file: &BotFile, support: &'static BotSupport) -> Self {
        let code = match file.signature().and_then(|signature| signature.failure) {
            Some(failure) => Err(Forfeit::new(Failure::Unplayable, failure)),
            None => extract(&file.text, &support.contract),
        };
        let script = code.map(|code| {
            Arc::new(Script {
                host: support.host,
                setup: (support.setup)(&code),
            })
        });
        Self {
            support,
            path: file.path.clone(),
            script,
            was_killed: AtomicBool::new(false),
        }
    }

    /// Loads the bot, always on QuickJS, which starts at once. An error is the engine's own.
    pub fn load(&self) -> Result<Loaded, String> {
        let sandboxes = Sandboxes::new(Engine::QuickJs);
        let first_line = self
            .script()
            .and_then(|script| sandboxes.start(script, &json!({}), Pace::Moves)?.receive());
        let BotMoves { forfeit, note, .. } = match first_line {
            Ok(line) => line,
            Err(SandboxError::Bot(forfeit)) => forfeit.into(),
            Err(SandboxError::Engine(why)) => return Err(why),
        };
        Ok(match forfeit {
            Some(forfeit) if forfeit.failure == Failure::Unplayable => Loaded::Unplayable(self.explain(&forfeit)),
            Some(forfeit) => Loaded::Playable {
                note: Some(format!("{}, while loading", self.explain(&forfeit))),
            },
            None => Loaded::Playable {
                note: note.map(|note| format!("{}: {note}", self.path)),
            },
        })
    }

    pub(crate) fn script(&self) -> Result<&Arc<Script>, SandboxError> {
        self.script
            .as_ref()
            .map_err(|forfeit| SandboxError::Bot(forfeit.clone()))
    }

    /// Puts a forfeit in words, as in `bot.md:12: TypeError: ...`.
    pub(crate) fn explain(&self, forfeit: &Forfeit) -> String {
        let line = forfeit.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {}", self.path, forfeit.error)
    }
}

/// Loads each of a run's bots, and returns what the user should know of them.
///
/// It refuses a bot that cannot play, unless a model wrote it: leaving out a model's failures would flatter it.
pub fn vet(setup: &Setup, engine: Engine, support: &'static BotSupport) -> Result<Vec<String>> {
    engine.ready().map_err(Error::Input)?;
    let mut notes = Vec::new();
    let mut refusals = Vec::new();
    let mut users_bots = 0;
    for entrant in &setup.entrants {
        let Some(file) = &entrant.bot else { continue };
        match Bot::new(file, support).load().map_err(Error::Failed)? {
            Loaded::Playable { note } => {
                notes.extend(note);
                users_bots += u64::from(entrant.spec.kind == FILE_KIND);
            }
            Loaded::Unplayable(why) if entrant.group.is_some() => notes.push(format!("{why}; this sample scores 0")),
            Loaded::Unplayable(why) => refusals.push(why),
        }
    }
    if !refusals.is_empty() {
        let bots = count(refusals.len() as u64, "bot");
        return Err(Error::Input(format!(
            "{bots} cannot play; fix or leave out {}",
            refusals.join("; and ")
        )));
    }
    let moves_a_match = setup
        .settings
        .iter()
        .find(|(key, _)| *key == support.moves_setting)
        .map_or(0, |(_, moves)| moves);
    let moves = users_bots * setup.seeds * u64::from(moves_a_match);
    if engine == Engine::QuickJs && moves >= MANY_MOVES {
        let advice = match Engine::Deno.ready() {
            Ok(()) => message!("bots-choose-deno"),
            Err(_) => message!("bots-install-deno"),
        };
        notes.push(message!("bots-slow-engine", moves = moves, advice = advice).to_string());
    }
    Ok(notes)
}
