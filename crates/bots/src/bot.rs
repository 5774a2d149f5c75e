//! A bot's code, and whether it can play.

use std::sync::Arc;

use shotclock_core::{BotSupport, Error, Failure, Forfeit, Result};
use shotclock_players::bot::{Engine, SandboxError, Sandboxes, Script};
use shotclock_record::{BotFile, Setup};
use shotclock_wording::count;

use crate::files::FILE_KIND;

/// At a few milliseconds each, this many moves take QuickJS minutes.
const MANY_MOVES: u64 = 50_000;

/// A bot that is ready to be put in a sandbox.
pub struct Bot {
    pub(crate) support: &'static BotSupport,
    path: String,
    /// Its script, or why its file holds none.
    script: Result<Arc<Script>, String>,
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
        // A signature needs no removing, since JavaScript reads it as a comment.
        let setup = match file.signature().and_then(|signature| signature.failure) {
            Some(failure) => Err(failure),
            None => (support.setup)(&file.text),
        };
        let script = setup.map(|setup| {
            Arc::new(Script {
                host: support.host,
                setup,
            })
        });
        Self {
            support,
            path: file.path.clone(),
            script,
        }
    }

    /// Loads the bot, always on QuickJS, since Deno does not say where a syntax error is. An error is the engine's own.
    pub fn load(&self) -> Result<Loaded, String> {
        let sandboxes = Sandboxes::new(Engine::QuickJs);
        match self.script().and_then(|script| sandboxes.start(script)) {
            Ok((_, greeting)) => Ok(Loaded::Playable {
                note: greeting.answer.as_str().map(|note| format!("{}: {note}", self.path)),
            }),
            Err(SandboxError::Bot(forfeit)) if forfeit.failure == Failure::Unplayable => {
                Ok(Loaded::Unplayable(self.explain(&forfeit)))
            }
            Err(SandboxError::Bot(forfeit)) => Ok(Loaded::Playable {
                note: Some(format!("{}, while loading", self.explain(&forfeit))),
            }),
            Err(SandboxError::Engine(why)) => Err(why),
        }
    }

    pub(crate) fn script(&self) -> Result<&Arc<Script>, SandboxError> {
        self.script
            .as_ref()
            .map_err(|why| SandboxError::Bot(Forfeit::new(Failure::Unplayable, why)))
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
        notes.push(format!(
            "Up to {} may take minutes; `--engine deno` is many times faster.",
            count(moves, "bot move")
        ));
    }
    Ok(notes)
}
