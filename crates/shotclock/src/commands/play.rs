//! `run`, `drill`, `sweep` and `resume`.

use shotclock_arena::report::Report;
use shotclock_arena::store::RunFile;
use shotclock_arena::{Error, Opened, Options, Result, Setup, Stop, Supplies, Tournament};

use super::video;
use crate::cli::{PlayArgs, ResumeArgs, RunArgs};
use crate::signals::halt_on_signals;
use crate::terminal::{self, Bar, say};

/// `shape` turns the options into those of a tournament, a drill or a sweep.
pub fn run(args: &RunArgs, shape: impl FnOnce(&mut Options) -> Result<()>) -> Result<()> {
    let mut options = Options::from_subject(&args.game)?;
    let players_from_file = options.players.len();
    let RunArgs { seeds, seed, clock, think_time, deadline, pace, engine, shard, out, .. } = args;
    let single = [
        ("seeds", seeds),
        ("seed", seed),
        ("clock", clock),
        ("think_time", think_time),
        ("deadline", deadline),
        ("pace", pace),
        ("engine", engine),
        ("shard", shard),
        ("out", out),
    ];
    apply(&mut options, single, &args.play)?;
    args.players.iter().try_for_each(|player| options.set("players", player))?;
    args.set.iter().try_for_each(|setting| options.set("set", setting))?;
    shape(&mut options)?;

    let setup = Setup::new(&options)?;
    let from_file = setup.entrants[..players_from_file].to_vec();
    let tournament = Tournament::new(setup, options.caps, &Supplies::load(options.prices.as_deref())?)?;
    tournament.vet_bots()?.iter().for_each(say);
    if args.dry_run {
        return terminal::print(tournament.estimate(), args.play.json);
    }
    if !args.play.trust {
        terminal::require_trust(&from_file, &args.game)?;
    }
    args.play.record.as_deref().map_or(Ok(()), |folder| video::prepare(folder, tournament.setup()))?;
    let estimate = tournament.estimate().clone();
    let opened = tournament.create(options.out.as_deref())?;
    if estimate.calls > 0 {
        estimate.to_string().lines().for_each(say);
    }
    play(opened, &options, &args.play)
}

pub fn resume(args: &ResumeArgs) -> Result<()> {
    let mut options = Options::default();
    apply(&mut options, [("seeds", &args.seeds)], &args.play)?;
    let run = RunFile::open(&args.run)?;
    run.setup.rules()?;
    args.play.record.as_deref().map_or(Ok(()), |folder| video::prepare(folder, &run.setup))?;
    let setup = run.setup.lengthened(options.seeds)?;
    if run.is_complete()? && setup == run.setup {
        say("The run is already complete; give --seeds to lengthen it.");
        terminal::print(&Report::new(&run)?, args.play.json)?;
        return video::record(&args.run, args.play.record.as_deref(), &halt_on_signals());
    }
    let caps = options.caps.or(run.caps);
    if !args.play.trust {
        terminal::require_trust(&setup.entrants, &args.run.display().to_string())?;
    }
    let tournament = Tournament::resuming(&run, setup, caps, &Supplies::load(options.prices.as_deref())?)?;
    drop(run);
    tournament.vet_bots()?.iter().for_each(say);
    play(tournament.reopen(&args.run)?, &options, &args.play)
}

fn apply<'a, const N: usize>(
    options: &mut Options,
    flags: [(&str, &'a Option<String>); N],
    play: &'a PlayArgs,
) -> Result<()> {
    flags
        .into_iter()
        .chain([("jobs", &play.jobs)])
        .chain(play.spend.flags())
        .try_for_each(|(key, value)| value.iter().try_for_each(|value| options.set(key, value)))
}

fn play(opened: Opened, options: &Options, args: &PlayArgs) -> Result<()> {
    let (path, halt, bar) = (opened.path().to_owned(), halt_on_signals(), Bar::new());
    say(format_args!("Recording in {}", path.display()));
    let stop = opened.play(options.jobs, &halt, move |progress| bar.show(progress))?;
    let printed = RunFile::open(&path).and_then(|run| terminal::print(&Report::new(&run)?, args.json));
    let Some(stop) = stop else { return printed.and_then(|()| video::record(&path, args.record.as_deref(), &halt)) };
    Err(stopped_early(&stop, &format!("`shotclock resume {}`", path.display())))
}

/// `again` is the command that goes on from there.
pub fn stopped_early(stop: &Stop, again: &str) -> Error {
    let higher_cap = match stop {
        Stop::Cap { flag, .. } => format!(" and a higher {flag}"),
        _ => String::new(),
    };
    let stop = stop.to_string();
    Error::Failed(format!("stopped early: {}. Go on with {again}{higher_cap}.", stop.trim_end_matches('.')))
}
