//! `run`, `drill`, `sweep` and `resume`.

use std::path::Path;

use shotclock_arena::{Experiment, RunPlan, RunRequest, stored_task};
use shotclock_calls::Stop;
use shotclock_core::Result;
use shotclock_record::{RunFile, Setup};

use shotclock_tasks::SimulatorOptions;
use shotclock_wording::{Message, message};

use super::read::print_report;
use crate::catalogue::Games;
use crate::cli::{PlayArgs, ResumeArgs, RunArgs};
use crate::commands::prompt::print_requests;
use crate::exit::Exit;
use crate::match_video::{self, record_all};
use crate::signals::halt_on_signals;
use crate::terminal::{self, Bar, say, stopped_early};

pub fn run<const OWN_GROUP: u16>(args: &RunArgs<OWN_GROUP>, experiment: Experiment) -> Result<Exit> {
    let mut request = args.request(experiment)?;
    let plan = plan(&mut request)?;
    if args.print_request {
        return print_requests(&plan, args.play.json).map(|()| Exit::Done);
    }
    if args.dry_run {
        return print_estimate(&plan, &args.play).map(|()| Exit::Done);
    }
    play(plan, &request, &args.play)
}

fn print_estimate(plan: &RunPlan, args: &PlayArgs) -> Result<()> {
    if args.json {
        return terminal::print(plan.estimate(), true);
    }
    terminal::print(&plan.estimate().in_language(args.language.for_people()), false)
}

pub fn resume(args: &ResumeArgs) -> Result<Exit> {
    let mut request = args.request()?;
    if args.dry_run {
        return print_estimate(&plan(&mut request)?, &args.play).map(|()| Exit::Done);
    }
    request.drop_players()?;
    let run = RunFile::open(&args.run)?;
    let adds_nothing = request.added.is_empty() && !request.completes;
    // A complete run needs none of its players, so it is not planned.
    if adds_nothing && run.is_complete()? && run.setup.lengthened(request.length())? == run.setup {
        return show_complete(&run, &request, &args.play);
    }
    drop(run);
    play(plan(&mut request)?, &request, &args.play)
}

fn show_complete(run: &RunFile, request: &RunRequest, args: &PlayArgs) -> Result<Exit> {
    let source = &run.setup.source;
    stored_task(run, &Games, &request.simulator)?;
    require_can_record(&run.setup, args)?;
    if source.drops_losers() && run.setup.until_decided && !run.skipped_matches()?.is_empty() {
        say("The run is decided; give --complete to have every model answer its cases.");
    } else if source.most_seeds() == Some(run.setup.seeds) {
        say("The run is already complete.");
    } else {
        say(format_args!(
            "The run is already complete; give {} to lengthen it.",
            source.length_flag()
        ));
    }
    let exit = print_report(run.path(), args.json, args.full, &args.language)?;
    let Some(folder) = &args.record else { return Ok(exit) };
    let simulator = args.simulator.options_for(run)?;
    record_all(
        run.path(),
        folder,
        &simulator,
        args.language.for_people(),
        &halt_on_signals(),
    )
    .map(|()| exit)
}

fn require_can_record(setup: &Setup, args: &PlayArgs) -> Result<()> {
    let Some(folder) = &args.record else { return Ok(()) };
    match_video::require_can_record(folder, setup, args.language.for_people())
}

fn plan(request: &mut RunRequest) -> Result<RunPlan> {
    if let Some(facts) = request.simulator_trust_needed()? {
        terminal::require_trust(facts)?;
        request.simulator.is_trusted = true;
    }
    let plan = RunPlan::new(request, &Games, &request.load_resources()?)?;
    plan.notes().iter().for_each(say);
    Ok(plan)
}

fn play(plan: RunPlan, request: &RunRequest, args: &PlayArgs) -> Result<Exit> {
    if let Some(facts) = plan.trust_needed().filter(|_| !args.simulator.trust) {
        terminal::require_trust(facts)?;
    }
    let (setup, estimate) = (plan.setup().clone(), plan.estimate().clone());
    let language = args.language.for_people();
    require_can_record(&setup, args)?;
    let run = plan.open()?;
    if estimate.calls > 0 || estimate.cases.is_some() {
        estimate.in_language(language).lines().for_each(say);
    }
    let path = run.path().to_owned();
    let halt = halt_on_signals();
    say(format_args!("Recording in {}", path.display()));
    let bar = Bar::counting(if setup.source.plays_whole_matches() {
        "matches"
    } else {
        "answers"
    });
    let mut advised = 0;
    let stop = run.play(&halt, move |progress| {
        for advice in &progress.advice[advised..] {
            bar.say(message!("caution-before-paying", advice = advice.clone()));
        }
        advised = progress.advice.len();
        bar.show(progress);
    })?;
    let printed = print_report(&path, args.json, args.full, &args.language);
    if let Some(stop) = stop {
        return Err(stopped_early(&stop, way_on(&path, &stop, setup.entrants.len())));
    }
    let exit = printed?;
    // The run has just been played on this simulator.
    let simulator = SimulatorOptions {
        is_trusted: true,
        ..request.simulator.clone()
    };
    args.record
        .iter()
        .try_for_each(|folder| record_all(&path, folder, &simulator, language, &halt))?;
    Ok(exit)
}

/// Says how to go on with a run that stopped early, and was to have this many players.
fn way_on(path: &Path, stop: &Stop, players: usize) -> Message {
    let lacks_newcomers = RunFile::open(path).is_ok_and(|run| run.setup.entrants.len() < players);
    match stop {
        _ if lacks_newcomers => message!("go-on-adding", path),
        Stop::Player { name, .. } => message!("go-on-dropping", path, name = &*shell_words::quote(name)),
        _ => message!("go-on-resuming", path),
    }
}
