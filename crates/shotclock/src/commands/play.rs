//! `run`, `drill`, `sweep` and `resume`.

use std::path::Path;

use shotclock_arena::{OpenRun, RunPlan, RunRequest, stored_task};
use shotclock_calls::{Halt, Stop};
use shotclock_core::Result;
use shotclock_record::RunFile;

use shotclock_tasks::SimulatorOptions;
use shotclock_wording::message;

use crate::catalogue::Games;
use crate::cli::{PlayArgs, ResumeArgs, RunArgs};
use crate::commands::prompt::print_requests;
use crate::match_video::{record_all, require_can_record};
use crate::signals::halt_on_signals;
use crate::terminal::{self, Bar, say, stopped_early};

/// `choose_experiment` makes the request one for a tournament, a drill or a sweep.
pub fn run(args: &RunArgs, choose_experiment: impl FnOnce(&mut RunRequest) -> Result<()>) -> Result<()> {
    let mut request = args.request()?;
    choose_experiment(&mut request)?;
    let plan = plan(&mut request)?;
    if args.print_request {
        return print_requests(&plan, args.play.json);
    }
    if args.dry_run {
        return print_estimate(&plan, &args.play);
    }
    play_with_estimate(plan, &args.play)
}

fn print_estimate(plan: &RunPlan, args: &PlayArgs) -> Result<()> {
    if args.json {
        return terminal::print(plan.estimate(), true);
    }
    terminal::print(&plan.estimate().in_language(args.language.for_people()), false)
}

fn play_with_estimate(plan: RunPlan, args: &PlayArgs) -> Result<()> {
    let estimate = plan.estimate().clone();
    let players = plan.setup().entrants.len();
    let run = open(plan, args)?;
    if estimate.calls > 0 {
        estimate.in_language(args.language.for_people()).lines().for_each(say);
    }
    play(run, players, args)
}

pub fn resume(args: &ResumeArgs) -> Result<()> {
    let mut request = args.request()?;
    if args.dry_run {
        return print_estimate(&plan(&mut request)?, &args.play);
    }
    request.drop_players()?;
    if !request.added.is_empty() {
        return play_with_estimate(plan(&mut request)?, &args.play);
    }
    let run = RunFile::open(&args.run)?;
    // A complete run needs none of its players, so it is not planned.
    if !request.completes && run.is_complete()? && run.setup.lengthened(request.length())? == run.setup {
        stored_task(&run, &Games, &request.simulator)?;
        args.play
            .record
            .iter()
            .try_for_each(|folder| require_can_record(folder, &run.setup, args.play.language.for_people()))?;
        say(match &run.setup.cases {
            Some(_) if !run.skipped_matches()?.is_empty() => {
                "The run is decided; give --complete to have every model answer its cases."
            }
            Some(cases) if cases.count == run.setup.seeds => "The run is already complete.",
            Some(_) => "The run is already complete; give --limit to lengthen it.",
            None => "The run is already complete; give --seeds to lengthen it.",
        });
        print_report(&args.run, &args.play)?;
        let Some(folder) = &args.play.record else { return Ok(()) };
        return record_all(
            &args.run,
            folder,
            &args.play.simulator.options_for(&run)?,
            args.play.language.for_people(),
            &halt_on_signals(),
        );
    }
    drop(run);
    play_with_estimate(plan(&mut request)?, &args.play)
}

fn plan(request: &mut RunRequest) -> Result<RunPlan> {
    if let Some(facts) = request.simulator_trust_needed()? {
        terminal::require_trust(&facts)?;
        request.simulator.is_trusted = true;
    }
    let plan = RunPlan::new(request, &Games, &request.load_resources()?)?;
    plan.notes().iter().for_each(say);
    Ok(plan)
}

fn open(plan: RunPlan, args: &PlayArgs) -> Result<OpenRun> {
    if let Some(facts) = plan.trust_needed().filter(|_| !args.simulator.trust) {
        terminal::require_trust(&facts)?;
    }
    args.record
        .iter()
        .try_for_each(|folder| require_can_record(folder, plan.setup(), args.language.for_people()))?;
    plan.open()
}

fn play(run: OpenRun, players: usize, args: &PlayArgs) -> Result<()> {
    let path = run.path().to_owned();
    let halt = halt_on_signals();
    say(format_args!("Recording in {}", path.display()));
    let bar = Bar::counting("matches");
    let mut advised = 0;
    let stop = run.play(&halt, move |progress| {
        for advice in &progress.advice[advised..] {
            bar.say(message!("caution-before-paying", advice = advice.clone()));
        }
        advised = progress.advice.len();
        bar.show(progress);
    })?;
    let printed = print_report(&path, args);
    match stop {
        Some(stop) => Err(stopped_early(&stop, &way_on(&path, &stop, players))),
        None => printed.and_then(|()| record(&path, args, &halt)),
    }
}

/// Says how to go on with a run that stopped early, and was to have this many players.
fn way_on(path: &Path, stop: &Stop, players: usize) -> String {
    let resume = format!("shotclock resume {}", path.display());
    let lacks_newcomers = RunFile::open(path).is_ok_and(|run| run.setup.entrants.len() < players);
    match stop {
        _ if lacks_newcomers => format!("`{resume} --add PLAYER` (no player was added)"),
        Stop::Player { name, .. } => format!(
            "`{resume}`, or without that player by adding `--drop {}`",
            shell_words::quote(name)
        ),
        _ => format!("`{resume}`"),
    }
}

fn print_report(path: &Path, args: &PlayArgs) -> Result<()> {
    super::read::print_report(path, args.json, &args.language)
}

fn record(path: &Path, args: &PlayArgs, halt: &Halt) -> Result<()> {
    // The run has just been played on this simulator.
    let simulator = SimulatorOptions {
        is_trusted: true,
        ..args.simulator.options()?
    };
    args.record
        .iter()
        .try_for_each(|folder| record_all(path, folder, &simulator, args.language.for_people(), halt))
}
