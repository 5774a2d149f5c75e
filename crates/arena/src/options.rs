//! Every option of a run, declared once for the command line, TOML files, the page's server and Python.

use shotclock_bots::Engine;

use shotclock_core::{Error, Result, unknown};
use shotclock_tasks::Source;

use crate::given::Given;
use crate::request::{Experiment, RunRequest, Subject};

/// The largest whole number that JavaScript and spreadsheets hold exactly, less room for a run's seeds.
const MAX_SEED: u64 = (1 << 53) - MAX_SEEDS;
const MAX_SEEDS: u64 = 10_000_000;
const MAX_JOBS: u64 = 1024;

/// Each option is in one of these groups, and a command takes some groups as its flags.
pub mod group {
    pub const SETUP: u16 = 1;
    pub const CASES: u16 = 1 << 1;
    pub const CLOCK: u16 = 1 << 2;
    pub const STOPPING: u16 = 1 << 3;
    pub const SWEEP: u16 = 1 << 4;
    pub const RESUME: u16 = 1 << 5;
    pub const SIZE: u16 = 1 << 6;
    pub const SPEND: u16 = 1 << 7;
    pub const SIMULATOR: u16 = 1 << 8;
    pub const NO_FLAG: u16 = 1 << 9;
    pub const OBJECTIVE: u16 = 1 << 12;
    pub const EVERY_RUN: u16 = SIZE | SPEND | SIMULATOR;
    pub const NEW_RUNS: u16 = SETUP | CASES | OBJECTIVE | CLOCK | STOPPING | NO_FLAG;
    /// Added to an option that the page may set. It must name no file and no program.
    pub const IN_PAGE: u16 = 1 << 10;
    /// Added to an option that may be given several times.
    pub const REPEATS: u16 = 1 << 11;
}

pub struct RunOption {
    pub key: &'static str,
    /// It is empty for a switch.
    pub value_name: &'static str,
    pub groups: u16,
    pub help: &'static str,
    set: fn(&mut RunRequest, Given) -> Result<()>,
}

macro_rules! options {
    (|$run:ident, $given:ident| $(#[doc = $help:literal] $key:ident $value_name:literal $($group:ident)* => $set:expr;)*) => {
        &[$(RunOption {
            key: stringify!($key),
            value_name: $value_name,
            groups: $(group::$group)|*,
            help: $help.trim_ascii(),
            set: |$run, $given| {
                $set;
                Ok(())
            },
        }),*]
    };
}

pub const OPTIONS: &[RunOption] = options! { |run, given|
    /// A game's name, or a simulator
    game "NAME" NO_FLAG => run.subject = Subject::named(given.text);
    /// A file of labelled cases
    cases "FILE" NO_FLAG => run.subject = Subject::Cases(Source::Path(given.text.into()));
    /// Who plays
    players "PLAYER" NO_FLAG REPEATS => run.players.push(given.player()?);
    /// What the players are told before each case, or each state of a simulator
    brief "TEXT" NO_FLAG IN_PAGE => run.case_file.brief = Some(given.text.into());

    /// How many seeds to play; a head-to-head pairing plays each from both ends [default: 20]
    seeds "N" SIZE IN_PAGE => run.seeds = Some(given.whole_number(1..=MAX_SEEDS)?);
    /// Use only the first N of a file's shuffled cases [default: all]
    limit "N" SIZE IN_PAGE => run.limit = Some(given.whole_number(1..=u64::MAX)?);
    /// Threads that play, and simulators at once [default: one a core]; under the live clock, matches at once [default: 1]
    jobs "N" SIZE => run.jobs = Some(given.whole_number(1..=MAX_JOBS)? as usize);

    /// The first seed of a game, or the number that decides the order of cases [default: 1]
    seed "FIRST" SETUP IN_PAGE => run.first_seed = Some(given.whole_number(0..=MAX_SEED)?);
    /// Change a setting of the game, the cases or the simulator
    set "KEY=VALUE" SETUP REPEATS => run.settings.push(given.setting()?);
    /// What runs JavaScript bots: quickjs (built in) or deno (many times faster) [default: deno, if it is on PATH]
    engine "ENGINE" SETUP IN_PAGE => run.engine = Some(Engine::named(given.text).map_err(Error::Input)?);
    /// Play only the Ith of N parts of the run, with that part of the caps and the concurrency
    shard "I/N" SETUP => run.shard = Some(given.check(given.text.parse())?);
    /// The run file to create [default: a new one in runs/]
    out "RUN" SETUP => run.out = Some(given.text.into());
    /// Play only what is still open, and stop once every comparison is settled, or at --limit or --seeds (by default, 1000)
    until_decided "" STOPPING IN_PAGE => run.until_decided = given.switch()?;

    /// A column that holds the right answers, once for each question [default: one with a usual name]; for chat requests, a part of the answer to compare
    label "COLUMN" CASES REPEATS => run.case_file.labels.push(given.text.into());
    /// Like --label, but the players write the value, and are shown no options
    open "COLUMN" CASES IN_PAGE REPEATS => run.case_file.open.extend(given.text.lines().map(String::from));
    /// A column to send to the players, or a nested field such as data.text [default: the only one beside the labels]
    input "COLUMN" CASES REPEATS => run.case_file.inputs.push(given.text.into());
    /// The names of the columns of a file that has no header
    columns "NAME,NAME..." CASES IN_PAGE REPEATS => run.case_file.columns.extend(given.names());
    /// The sheet of a workbook to read [default: the one with the label's column]
    sheet "NAME" CASES IN_PAGE => run.case_file.sheet = Some(given.text.into());
    /// The file's encoding, such as shift_jis or windows-1252 [default: UTF-8]
    encoding "NAME" CASES IN_PAGE => run.case_file.encoding = Some(given.text.into());
    /// Count rows with identical input as separate cases, which is right for a random sample of real traffic
    keep_copies "" CASES IN_PAGE => run.case_file.keeps_copies = given.switch()?;
    /// Have cases arrive at random times, this many a second for each player, whatever is still in flight
    rate "RATE" CASES IN_PAGE => run.rate = Some(given.number(0.01..=100_000.0)?);

    /// The player in use today; the verdict says what switching would change
    current "PLAYER" OBJECTIVE IN_PAGE => given.set_in(&mut run.objective)?;
    /// The loss of score that does not matter, within which a cheaper choice is offered [default: 2%]
    margin "POINTS" OBJECTIVE IN_PAGE => given.set_in(&mut run.objective)?;
    /// What the pick must meet, in quotes: 'score>=90%', 'late<=1%', 'recall(LABEL)>=95%' or 'precision(LABEL)>=80%'
    require "TERM" OBJECTIVE IN_PAGE REPEATS => given.set_in(&mut run.objective)?;
    /// Count each case with this label N times, for costly mistakes or a sample that is not like real traffic
    weight "LABEL=N" OBJECTIVE IN_PAGE REPEATS => given.set_in(&mut run.objective)?;

    /// paused (judgement alone), charged (judgement and speed) or live (in real time) [default: the game's]
    clock "CLOCK" CLOCK IN_PAGE => run.clock = Some(given.clock()?);
    /// When every answer lands under the paused clock [default: the game's]
    think_time "TIME" CLOCK IN_PAGE => run.think_time = Some(given.time()?);
    /// Count any slower answer as late, such as 400ms
    deadline "TIME" CLOCK IN_PAGE => run.deadline = Some(given.time()?);
    /// The world's speed while a player thinks; 0.25 slows it to a quarter [default: 1]
    pace "X" CLOCK IN_PAGE => run.pace = Some(given.number(0.001..=1000.0)?);

    /// The delays to try [default: 0ms,100ms,200ms,300ms,500ms,1s, or for a simulator 0 to 20 ticks]
    delays "TIME,TIME..." SWEEP => run.delays = Some(given.delays()?);
    /// The built-in opponent in a head-to-head game [default: cpu,noise=0.3]
    against "PLAYER" SWEEP => run.against = Some(given.player()?);

    /// Add a player, and play only what is new; give it once for each
    add "PLAYER" RESUME REPEATS => run.added.push(given.player()?);
    /// Go on without a player that cannot finish; its results are removed, and its calls stay on record
    drop "NAME" RESUME REPEATS IN_PAGE => run.dropped.push(given.text.into());
    /// Have the models that --until-decided stopped calling answer the rest of the cases
    complete "" RESUME IN_PAGE => run.completes = given.switch()?;

    /// The most that the whole run may cost [default: 5]
    max_cost "USD" SPEND IN_PAGE => run.caps.max_cost = Some(given.dollars()?);
    /// The most calls that the whole run may make [default: 2000 to servers of unknown price that need a key or are on a private network]
    max_calls "N" SPEND IN_PAGE => run.caps.max_calls = Some(given.whole_number(0..=1_000_000_000)?);
    /// A TOML file of prices that overrides the built-in ones
    prices "FILE" SPEND => run.prices = Some(given.text.into());

    /// How long a simulator may take over one line, and half of what it may take to start [default: 30s]
    sim_timeout "TIME" SIMULATOR => run.simulator.timeout = Some(given.time()?);
};

impl RunOption {
    pub fn is_in(&self, groups: u16) -> bool {
        self.groups & groups != 0
    }
}

impl RunRequest {
    /// The options that a request of this kind takes.
    pub fn options(&self) -> impl Iterator<Item = &'static RunOption> + Clone + use<> {
        let groups = match (&self.subject, self.experiment) {
            (Subject::Resume(_), _) => group::EVERY_RUN | group::RESUME,
            (_, Experiment::Sweep) => group::EVERY_RUN | group::NEW_RUNS | group::SWEEP,
            _ => group::EVERY_RUN | group::NEW_RUNS,
        };
        OPTIONS.iter().filter(move |option| option.is_in(groups))
    }

    /// Sets one option from its text. One that repeats adds to what is there.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let key = normal_key(key);
        let Some(&RunOption { key, set, .. }) = self.options().find(|option| option.key == key) else {
            return Err(Error::Input(unknown(
                "option",
                &key,
                self.options().map(|option| option.key),
            )));
        };
        set(self, Given { key, text: text.trim() })
    }

    /// Sets options over those of a file. Columns replace the file's, since adding to them would quietly ask another
    /// question.
    pub fn set_all<K: AsRef<str>>(&mut self, options: &[(K, String)]) -> Result<()> {
        for (key, columns) in [
            ("label", &mut self.case_file.labels),
            ("open", &mut self.case_file.open),
            ("input", &mut self.case_file.inputs),
            ("columns", &mut self.case_file.columns),
        ] {
            columns.retain(|_| options.iter().all(|(given, _)| given.as_ref() != key));
        }
        let from_file = std::mem::take(&mut self.objective);
        options
            .iter()
            .try_for_each(|(key, text)| self.set(key.as_ref(), text))?;
        self.objective = self.objective.clone().or(from_file);
        Ok(())
    }
}

pub(crate) fn normal_key(key: &str) -> String {
    key.trim().to_lowercase().replace('-', "_")
}
