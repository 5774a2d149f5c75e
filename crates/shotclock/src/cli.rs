//! The command line's grammar. Values stay text here, and a [`RunRequest`] reads them by the same rules as a TOML file's.

use crate::commands::answer::AnswerArgs;
use crate::commands::compare::CompareArgs;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use shotclock_arena::{Experiment, RunRequest, Subject, group};
use shotclock_core::{Error, Result};
use shotclock_wording::message;

use crate::commands::export::ExportArgs;
use crate::commands::label::LabelArgs;
use crate::commands::simulator::SimulatorArgs;
use crate::commands::video::VideoArgs;
use crate::flags::Flags;
use crate::look::LanguageArgs;

const PLAYERS: &str = "\
Players are written [NAME=]KIND[:MODEL][,KEY=VALUE]...
  cpu                       the reference solver; delay=300ms, noise=0.2, style=NAME
  random, fixed, silent     controls; fixed takes answer=
  learned                   a classifier trained on the file's own labels, for free; examples=N, train=FILE
  learned:MODEL             the same with a sentence embedding, such as Xenova/all-MiniLM-L6-v2
  jev:MODEL                 a System One server
  KIND:MODEL                a hosted model: anthropic, gemini, openai, decisions, azure, openrouter,
                            groq, cerebras, deepseek, xai, mistral, together or fireworks;
                            or a local one: ollama, lmstudio, vllm or llamacpp
                            url=, key_env=, effort=, timeout=, concurrency=, price_in=, price_out=,
                            prompt=FILE, reason=on, logprobs=on, local=off
  cascade:FAST+SLOW         FAST answers; SLOW is asked if it fails, is under below=0.2, or passes after=TIME
  coach:FAST+SLOW           SLOW writes and revises the playbook while FAST plays
  race:FAST+SLOW            both are asked, and SLOW's answer is used if it meets --deadline
  exec:COMMAND              any program: one JSON ask a line in, one answer a line out
  FILE.js, FILE.md, FILE.txt, FOLDER, example:NAME
                            Tetris bots: bare code, or a whole chat reply

Examples:
  shotclock run tickets.csv learned jev:jev-latest anthropic:claude-haiku-4-5 --label team --deadline 400ms
  shotclock run \"sim:python3 robot.py\" jev:jev-latest random
  shotclock run hockey cpu haiku=anthropic:claude-haiku-4-5 local=openai:smol,url=http://127.0.0.1:8080/v1";

/// Which AI model should make a decision that has a deadline?
#[derive(Parser)]
#[command(
    name = "shotclock",
    version,
    after_help = "Try `shotclock run hockey`. It needs no key."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compare players on a game, on a file of your own labelled cases, or on your own simulator
    #[command(after_help = PLAYERS)]
    Run(Box<RunArgs<{ group::STOPPING | group::OBJECTIVE }>>),
    /// Grade single decisions: everyone answers the same positions
    #[command(after_help = PLAYERS, mut_arg("seeds", |arg| arg.help("How many positions to answer [default: 200]")))]
    Drill(Box<RunArgs<0>>),
    /// Plot each player's result against answer delay
    #[command(after_help = PLAYERS, mut_arg("deadline", |arg| arg.help("Ignored, since a sweep sets each delay itself")))]
    Sweep(Box<RunArgs<{ group::SWEEP }>>),
    /// Go on with a run that stopped, or lengthen it or add players to it, reusing every stored reply
    #[command(
        mut_arg("seeds", |arg| arg.help("Lengthen a game, a drill or a simulator's run to this many seeds in all")),
        mut_arg("limit", |arg| arg.help("Lengthen a run of cases to this many in all")),
    )]
    Resume(ResumeArgs),
    /// Join the shards of a run into one
    Merge {
        /// The shards' run files
        #[arg(value_name = "RUN", required = true)]
        shards: Vec<PathBuf>,
        /// The run file to create
        #[arg(long, value_name = "RUN")]
        out: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        language: LanguageArgs,
    },
    /// Print a run's standings, or one match's decisions
    Report(ReportArgs),
    /// Serve a run's pick over HTTP, within its deadline
    #[command(
        after_help = "Example:\n  shotclock answer v1.db --port 8700\n  curl http://127.0.0.1:8700/decide -d '{\"text\": \"I was charged twice\"}'"
    )]
    Answer(AnswerArgs),
    /// Say whether each player still does as well on the same cases as in an earlier run
    #[command(
        after_help = "The exit code is 0 if every score holds, 3 if one is worse, and 4 if the cases are too few to tell."
    )]
    Compare(CompareArgs),
    /// Print a line of JSON for each decision, for analysis or fine-tuning, or as a file of cases
    Export(ExportArgs),
    /// Print the cases that are worth labelling as CSV, or store the labels that you filled in
    Label(LabelArgs),
    /// Print the default prompt template, to change and give to a model as prompt=FILE
    #[command(
        after_help = "Example:\n  shotclock template > mine.jinja\n  shotclock run dash openai:gpt-6-luna,prompt=mine.jinja --print-request"
    )]
    Template {
        /// A player, or just its kind, such as jev [default: any chat model]
        player: Option<String>,
    },
    /// Play every replay again and check it against the stored result
    Verify {
        /// A run file
        run: PathBuf,
        #[command(flatten)]
        simulator: SimulatorArgs,
    },
    /// Save a match as a video, a GIF or one picture
    Video(VideoArgs),
    /// Open the arena in a browser: play, run tournaments, and watch replays
    Serve {
        /// A run to open, or the folder to keep runs in [default: runs]
        run: Option<PathBuf>,
        /// The port on 127.0.0.1 [default: any free one]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Save the arena as one HTML file that works offline
    Page {
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Try each player's key and model with the kinds of ask that a run would send it, or try a simulator
    #[command(after_help = PLAYERS)]
    Check(CheckArgs),
    /// Have chat models write Tetris bots, all from one prompt
    #[command(
        after_help = "Example:\n  shotclock write anthropic:claude-haiku-4-5 --samples 5 --out bots\n  shotclock run tetris bots"
    )]
    Write(WriteArgs),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(shotclock completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// The process in which a bot runs
    #[command(name = shotclock_bots::COMMAND, hide = true)]
    ServeBot,
}

#[derive(Args)]
pub struct RunArgs<const OWN_GROUP: u16> {
    /// A game's name, a file of labelled cases (.csv, .tsv, .json, .jsonl or .xlsx), a simulator ("sim:COMMAND" or gym:ID),
    /// or a TOML file that describes the run
    #[arg(value_name = "GAME|FILE")]
    pub game: String,
    /// Who plays [default: the built-ins, or for cases `learned`]
    #[arg(value_name = "PLAYER")]
    pub players: Vec<String>,
    #[command(flatten)]
    pub flags: Flags<{ group::SETUP | group::CASES | group::CLOCK }>,
    #[command(flatten)]
    pub own_flags: Flags<OWN_GROUP>,
    #[command(flatten)]
    pub play: PlayArgs,
    /// Print the estimate of calls, cost and time, and stop
    #[arg(long, help_heading = "Spend")]
    pub dry_run: bool,
    /// Print the first request that each model would be sent, and stop
    #[arg(long, conflicts_with = "dry_run")]
    pub print_request: bool,
}

/// What may differ between a run and its resumption.
#[derive(Args)]
#[command(group = ArgGroup::new("length").args(["seeds", "limit"]))]
pub struct PlayArgs {
    #[command(flatten)]
    pub flags: Flags<{ group::SIZE | group::SPEND }>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// For cases, print every table and finding, and not just the pick
    #[arg(long)]
    pub full: bool,
    /// Save a video of every match in this folder, once play is over
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub language: LanguageArgs,
    #[command(flatten)]
    pub simulator: SimulatorArgs,
}

#[derive(Args)]
pub struct ResumeArgs {
    /// A run file
    pub run: PathBuf,
    #[command(flatten)]
    pub flags: Flags<{ group::RESUME }>,
    /// Print the estimate for what is left to play, and stop
    #[arg(long, help_heading = "Spend", conflicts_with = "drop")]
    pub dry_run: bool,
    #[command(flatten)]
    pub play: PlayArgs,
}

#[derive(Args)]
pub struct ReportArgs {
    /// A run file, finished or not
    pub run: PathBuf,
    /// List this match's decisions, with each request and raw reply (0 is the warm-up)
    #[arg(long = "match", value_name = "ID")]
    pub match_id: Option<u64>,
    /// Grade the stored answers of cases or a drill against this deadline, which makes no call
    #[arg(long, value_name = "TIME", conflicts_with = "match_id")]
    pub deadline: Option<String>,
    /// Pick only among players that cost this much or less for 1,000 decisions
    #[arg(long, value_name = "USD", conflicts_with = "match_id")]
    pub max_cost_per_1000: Option<String>,
    #[command(flatten)]
    pub objective: Flags<{ group::OBJECTIVE }>,
    /// For cases, print every table and finding, and not just the pick
    #[arg(long)]
    pub full: bool,

    /// Print JSON
    #[arg(long, group = "format")]
    pub json: bool,
    /// Define the columns below each table
    #[arg(long, group = "format", conflicts_with = "match_id")]
    pub definitions: bool,
    /// List every match with its score
    #[arg(long, group = "format", conflicts_with = "match_id")]
    pub matches: bool,
    /// Print the standings for a spreadsheet
    #[arg(long, group = "format", conflicts_with = "match_id")]
    pub csv: bool,
    /// Print an article's worth of Markdown, and save its charts as PNG files in RUN-charts/
    #[arg(long, group = "format", conflicts_with = "match_id")]
    pub markdown: bool,
    /// Save one offline page with the verdict, charts and replays
    #[arg(long, value_name = "FILE", group = "format", conflicts_with = "match_id")]
    pub html: Option<PathBuf>,
    /// The background of the charts that --markdown saves [default: dark]
    #[arg(long, requires = "markdown")]
    pub theme: Option<Theme>,
    #[command(flatten)]
    pub language: LanguageArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Theme {
    Dark,
    Light,
}

#[derive(Args)]
pub struct CheckArgs {
    /// The players to try, and at most one simulator, as "sim:COMMAND" or gym:ID
    #[arg(value_name = "PLAYER", required = true)]
    pub players: Vec<String>,
    /// The game whose asks to send [default: hockey, or the first game that the player can take]
    #[arg(long)]
    pub game: Option<String>,
    #[command(flatten)]
    pub simulator: Flags<{ group::SIMULATOR }>,
    /// A TOML file of prices that overrides the built-in ones
    #[arg(long, value_name = "FILE")]
    pub prices: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct WriteArgs {
    /// Chat models, as `run` takes them
    #[arg(value_name = "PLAYER", required_unless_present = "print_prompt")]
    pub players: Vec<String>,
    /// The folder to save the bots in. A bot that is there already is kept, and not paid for again
    #[arg(long, value_name = "DIR", required_unless_present = "print_prompt")]
    pub out: Option<PathBuf>,
    /// How many bots each model writes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=256))]
    pub samples: u64,
    /// en or ja; full-en or full-ja, which add the pieces, coordinates and scoring; or a file [default: en]
    #[arg(long, value_name = "NAME|FILE")]
    pub prompt: Option<String>,
    /// Print the prompt, to paste into a product that has no API, and stop
    #[arg(long)]
    pub print_prompt: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub spend: Flags<{ group::SPEND }>,
    /// Print the estimate of calls and cost, and stop
    #[arg(long, help_heading = "Spend")]
    pub dry_run: bool,
}

impl<const OWN_GROUP: u16> RunArgs<OWN_GROUP> {
    /// Reads the game or the file, and then applies the flags over it.
    pub fn request(&self, experiment: Experiment) -> Result<RunRequest> {
        if self.play.simulator.simulator.is_some() {
            return Err(Error::Input(message!("simulator-flag-unused")));
        }
        let mut request = RunRequest::from_name_or_file(&self.game)?;
        request.experiment = experiment;
        request.set_all(&self.flags.0)?;
        request.set_all(&self.own_flags.0)?;
        self.players
            .iter()
            .try_for_each(|player| request.set("players", player))?;
        self.play.apply_to(request)
    }
}

impl ResumeArgs {
    pub fn request(&self) -> Result<RunRequest> {
        let mut request = RunRequest::new(Subject::Resume(self.run.clone()));
        request.set_all(&self.flags.0)?;
        self.play.apply_to(request)
    }
}

impl PlayArgs {
    fn apply_to(&self, mut request: RunRequest) -> Result<RunRequest> {
        request.set_all(&self.flags.0)?;
        self.simulator.apply_to(request)
    }
}
