//! `answer`.

use std::net::TcpListener;
use std::path::PathBuf;

use clap::Args;
use shotclock_arena::{Deployment, HourlyCap, RunRequest};
use shotclock_calls::PlayerResources;
use shotclock_core::{Error, Result};
use shotclock_record::{Caps, RunFile};
use shotclock_report::{Report, ReportOptions};
use shotclock_tasks::Incoming;
use shotclock_wording::{Language, message};

use crate::catalogue::Games;
use crate::endpoint::{Endpoint, Guard, RequestLog, serve};
use crate::terminal::{require_trust, say};

#[derive(Args)]
pub struct AnswerArgs {
    /// A run of cases
    run: PathBuf,
    /// One of the run's players, or a hybrid of two of them [default: the pick]
    #[arg(long, value_name = "SPEC")]
    player: Option<String>,
    /// The time in which to reply [default: the run's]
    #[arg(long, value_name = "TIME")]
    deadline: Option<String>,
    /// The address to listen on. Any but loopback needs a token in SHOTCLOCK_TOKEN
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = 8700)]
    port: u16,
    /// Add each request and its answer to this JSONL file, which `run` takes as cases
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Stop calling paid models once an hour's calls could cost more than this [default: 5]
    #[arg(long, value_name = "USD", help_heading = "Spend")]
    max_cost_per_hour: Option<String>,
    /// Stop calling them after this many calls in an hour [default: 2,000 for models with no price]
    #[arg(long, value_name = "N", help_heading = "Spend")]
    max_calls_per_hour: Option<String>,
    /// A TOML file of prices, in place of those that the run used
    #[arg(long, value_name = "FILE", help_heading = "Spend")]
    prices: Option<PathBuf>,
    /// Let the run start programs and send keys to its own URLs, without asking
    #[arg(long)]
    trust: bool,
}

pub fn answer(args: &AnswerArgs) -> Result<()> {
    let cannot_listen = |why| {
        Error::Input(message!(
            "answer-cannot-listen",
            address = format!("{}:{}", args.host, args.port),
            why
        ))
    };
    let listener = TcpListener::bind((&*args.host, args.port)).map_err(cannot_listen)?;
    let guard = Guard::new(listener.local_addr().map_err(cannot_listen)?)?;
    serve(endpoint(args, guard)?, listener)
}

fn endpoint(args: &AnswerArgs, guard: Guard) -> Result<Endpoint> {
    let run = RunFile::open(&args.run)?;
    let set = run
        .setup
        .source
        .cases()
        .ok_or(Error::Input(message!("answer-needs-cases")))?;
    let options = ReportOptions::parse(Language::English, args.deadline.clone().map(|time| ("deadline", time)))?;
    let cap = HourlyCap::new(caps(args)?, |warning| say(format_args!("warning: {warning}")));
    let player = match &args.player {
        Some(player) => player.clone(),
        None => {
            Report::with_options(&run, &options)?
                .pick
                .ok_or(Error::Input(message!("answer-no-pick")))?
                .winner
                .player
        }
    };
    let mut resources = PlayerResources::load(args.prices.as_deref())?;
    if let Some(stored) = run.calls.prices()?.filter(|_| args.prices.is_none()) {
        resources.prices = resources.prices.with_stored(stored);
    }
    let deployment = Deployment::new(&run, &player, options.deadline, &Games, &resources)?;
    deployment
        .trust_needed()
        .filter(|_| !args.trust)
        .map_or(Ok(()), require_trust)?;
    let decider = deployment.into_decider(&cap)?;
    let log = args.log.as_deref().map(RequestLog::open).transpose()?;
    let incoming = Incoming::new(set, &run.case(run.setup.first_seed)?);
    Ok(Endpoint::new(player, incoming, decider, cap, guard, log))
}

/// Reads them as a run's own are read.
fn caps(args: &AnswerArgs) -> Result<Caps> {
    let mut request = RunRequest::default();
    for (key, text) in [
        ("max_cost", &args.max_cost_per_hour),
        ("max_calls", &args.max_calls_per_hour),
    ] {
        let Some(text) = text else { continue };
        let option = format!("{}-per-hour", key.replace('_', "-"));
        request
            .set(key, text)
            .map_err(|why| Error::Input(shotclock_wording::Message::from(why).with("option", option)))?;
    }
    Ok(request.caps)
}
