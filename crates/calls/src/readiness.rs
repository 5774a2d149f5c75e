//! Knows when a local player may need its model loaded, or its program shown to run, before a call can be scored.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use shotclock_players::{Delivery, FUNCTION_KIND, Request, Response};
use shotclock_wording::{Message, message};

use crate::resources::NamedModel;

/// A local server may unload a model that has been idle for this long.
const IDLE_LIMIT: Duration = Duration::from_secs(60);
/// After such a wait, a call that takes this much longer than twice the usual was probably loading the model.
const LOADING_MARGIN: Duration = Duration::from_millis(250);

/// What is known of whether one player is ready.
pub(crate) struct Readiness {
    pub kind: PlayerKind,
    pub preparation: OnceLock<Preparation>,
    /// When it last answered in this process.
    last_answer: Mutex<Option<Instant>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlayerKind {
    /// A model on a server on this machine, which may have to load it.
    LocalModel,
    /// A program, which may not run at all.
    Program,
    /// A remote model or a function, which is always ready.
    Other,
}

/// How to get a player ready.
pub(crate) struct Preparation {
    /// An unscored call that has its model loaded, or shows that its program runs.
    pub request: Request,
    /// The latency of a move once it is ready.
    pub usual_latency: Duration,
    /// Whether its server unloads it to serve another player.
    pub is_swapped_out: bool,
}

impl Readiness {
    pub fn new(NamedModel { spec, model }: &NamedModel) -> Self {
        let kind = match () {
            _ if spec.kind == FUNCTION_KIND => PlayerKind::Other,
            _ if model.is_program() => PlayerKind::Program,
            _ if model.runs_on_this_machine() => PlayerKind::LocalModel,
            _ => PlayerKind::Other,
        };
        Self {
            kind,
            preparation: OnceLock::new(),
            last_answer: None.into(),
        }
    }

    pub fn is_swapped_out(&self) -> bool {
        self.preparation.get().is_some_and(|it| it.is_swapped_out)
    }

    /// Whether nothing shows that it is ready, as after a resume or a long wait.
    pub fn is_in_doubt(&self) -> bool {
        let last_answer = *self.last_answer.lock().unwrap();
        match self.kind {
            PlayerKind::LocalModel => last_answer.is_none_or(|last| last.elapsed() > IDLE_LIMIT),
            PlayerKind::Program => last_answer.is_none(),
            PlayerKind::Other => false,
        }
    }

    /// Whether a response, from a player whose readiness was in doubt, suggests that it was not ready.
    pub fn is_doubted_by(&self, response: &Response) -> bool {
        let is_slow = |preparation: &Preparation| response.latency > preparation.usual_latency * 2 + LOADING_MARGIN;
        match self.kind {
            PlayerKind::LocalModel => {
                response.delivery == Delivery::TimedOut || self.preparation.get().is_some_and(is_slow)
            }
            _ => !self.is_an_answer(response),
        }
    }

    /// Takes note of a response that was the player's own doing.
    pub fn note(&self, response: &Response) {
        if self.is_an_answer(response) {
            *self.last_answer.lock().unwrap() = Some(Instant::now());
        }
    }

    /// Whether a response shows that the player works at all. A program's must have the form of an answer.
    pub fn is_an_answer(&self, response: &Response) -> bool {
        self.kind != PlayerKind::Program || response.delivery == Delivery::Line && response.body.starts_with('{')
    }
}

/// Why a program that gave this response, and never a better one, stops the run.
pub(crate) fn explain_no_answer(response: &Response) -> Message {
    let what = match response.delivery {
        Delivery::Line => message!("program-not-json", line = format!("{:.200}", response.body).trim_end()),
        Delivery::TimedOut => response.words_after(message!("program-timed-out")),
        Delivery::Oversized => message!("program-too-long"),
        _ => response.words(),
    };
    message!("program-never-answered", what)
}
