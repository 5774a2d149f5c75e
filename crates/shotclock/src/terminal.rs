//! Writes results to stdout, and progress, messages and questions to stderr.

use shotclock_players::{Keys, Spec, require_no_key, storable};
use shotclock_wording::Language;
use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use shotclock_arena::Progress;
use shotclock_calls::Stop;
use shotclock_core::{Error, Result};
use shotclock_wording::{Message, count, dollars, message, one_line};

/// Writes one line to stderr, whatever `message` holds.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", one_line(&message.to_string()));
}

/// Prints a result as JSON or as text. A reader that has seen enough, such as `head`, is no error.
pub fn print(result: &(impl Serialize + Display), json: bool) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match json {
        true => serde_json::to_writer(&mut out, result)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(out)),
        false => write!(out, "{result}"),
    };
    match written.and_then(|()| out.flush()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => Err(Error::Failed(message!("cannot-print", why))),
        _ => Ok(()),
    }
}

/// Asks the user to allow what `facts` describes. It fails unless someone is there to say yes.
pub fn require_trust(facts: Message) -> Result<()> {
    if io::stdin().is_terminal() && io::stderr().is_terminal() {
        let _ = write!(
            io::stderr(),
            "Note: {}.\nAllow that? [y/N] ",
            one_line(&facts.to_string())
        );
        let answer = io::stdin().lines().next().and_then(io::Result::ok).unwrap_or_default();
        if ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()) {
            return Ok(());
        }
    }
    Err(Error::Input(message!("trust-pass-flag", facts)))
}

/// If an error asks for `--input`, prints the same command with it. A command that holds a key is never repeated.
pub fn suggest_command(args: &[OsString], error: &Message) {
    let Some(column) = error
        .find("file-which-input")
        .and_then(|asked| asked.arguments.get("first"))
    else {
        return;
    };
    let mut words: Vec<String> = args.iter().skip(1).map(|word| word.display().to_string()).collect();
    let keys = Keys::load();
    let mut players = words.iter().filter_map(|word| word.parse::<Spec>().ok());
    if players.all(|spec| storable(&spec).is_ok() && require_no_key(&spec, &keys).is_ok()) {
        words.extend(["--input".into(), column.clone().into_words(Language::English)]);
        say(format_args!("For example: shotclock {}", shell_words::join(words)));
    }
}

/// Returns the error for a command that stopped early. `again` is the command that goes on from there.
pub fn stopped_early(stop: &Stop, again: Message) -> Error {
    let again = match stop {
        Stop::Cap { flag, .. } => message!("go-on-with-cap", again, flag = *flag),
        _ => again,
    };
    Error::Failed(message!(
        "stopped-early",
        why = stop.to_string().trim_end_matches('.'),
        again
    ))
}

/// A progress bar that clears itself. It shows only on a terminal.
pub struct Bar(ProgressBar);

impl Bar {
    /// Starts a bar that counts these things, such as "matches".
    pub fn counting(things: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{bar:30.cyan/dim} {human_pos}/{human_len} {prefix}, {elapsed} {wide_msg}");
        let style = style.expect("the template is valid").progress_chars("━╸─");
        Self(ProgressBar::no_length().with_style(style).with_prefix(things))
    }

    /// Writes a line above the bar.
    pub fn say(&self, message: impl Display) {
        self.0.suspend(|| say(message));
    }

    pub fn reach(&self, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
    }

    /// Shows how far a run has got.
    pub fn show(&self, progress: Progress) {
        let mut facts = Vec::new();
        facts.extend((progress.calls > 0).then(|| count(progress.calls, "call")));
        facts.extend((progress.spent_usd > 0.0).then(|| dollars(progress.spent_usd)));
        facts.extend(progress.trouble.or(progress.activity).map(|words| words.0.to_string()));
        self.reach(progress.matches_done, progress.matches);
        self.0.set_message(one_line(&facts.join(", ")).into_owned());
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
