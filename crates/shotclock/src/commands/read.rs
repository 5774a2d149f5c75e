//! `report`, `merge` and `verify`.

use std::fs;
use std::path::{Path, PathBuf};

use shotclock_core::{Error, Result};
use shotclock_record::RunFile;
use shotclock_report::{Chart, MatchLog, Report, ReportOptions};
use shotclock_wording::{count, message};

use crate::catalogue::Games;
use crate::cli::{ReportArgs, Theme};
use crate::commands::simulator::SimulatorArgs;
use crate::exit::Exit;
use crate::look::{LanguageArgs, fixed_colours, require_font};
use crate::terminal::{print, say};
use crate::views::match_view::match_log;

/// How many faulty matches get a line of their own.
const FAULTS_SHOWN: usize = 20;

pub fn report(args: &ReportArgs) -> Result<Exit> {
    let run = RunFile::open(&args.run)?;
    let language = args.language.for_output(args.json || args.csv);
    if let Some(id) = args.match_id {
        return print(
            &MatchLog {
                language,
                ..match_log(&run, id)?
            },
            args.json,
        )
        .map(|()| Exit::Done);
    }
    let limits = [
        ("deadline", &args.deadline),
        ("max_cost_per_1000", &args.max_cost_per_1000),
    ];
    let limits = limits.into_iter().filter_map(|(key, text)| Some((key, text.clone()?)));
    let options = ReportOptions::parse(language, limits.chain(args.objective.0.clone()))?;
    let mut report = Report::with_options(&run, &options)?;
    report.is_full = args.full || args.definitions;
    let exit = exit_of(&report);
    match &args.html {
        Some(out) => super::html::save(&run, report, args.language.lang, out),
        None if args.definitions => print(&format!("{report:#}"), false),
        None if args.matches => print(&report.match_table(), false),
        None if args.csv => print(&report.csv(), false),
        None if args.markdown => print(&markdown(report, args)?, false),
        None => print(&report, args.json),
    }?;
    Ok(exit)
}

fn exit_of(report: &Report) -> Exit {
    if report.fails_requirements {
        Exit::FallsShort
    } else {
        Exit::Done
    }
}

/// Saves the charts in a folder named after the run, where the command is given, and links to them.
fn markdown(mut report: Report, args: &ReportArgs) -> Result<String> {
    require_font(report.summary.language)?;
    report.summary.colours = fixed_colours()?;
    let folder = format!("{}-charts", args.run.file_stem().unwrap_or_default().display());
    let save = |mut chart: Chart| {
        if args.theme == Some(Theme::Light) {
            chart.scene.lighten();
        }
        let path = format!("{folder}/{}.png", chart.id);
        let saved =
            fs::create_dir_all(&folder).and_then(|()| fs::write(&path, shotclock_raster::png(&chart.scene, 2.0)));
        saved
            .map(|()| (chart, path))
            .map_err(|why| Error::Failed(message!("chart-cannot-save", folder = &folder, why)))
    };
    let charts = report.charts().into_iter().map(save).collect::<Result<Vec<_>>>()?;
    say(format_args!(
        "Saved {} in {folder}/",
        count(charts.len() as u64, "chart")
    ));
    Ok(report.markdown(&charts))
}

pub fn merge(shards: &[PathBuf], out: &Path, json: bool, language: &LanguageArgs) -> Result<Exit> {
    shotclock_record::merge(shards, out)?.iter().for_each(say);
    print_report(out, json, false, language)
}

pub fn print_report(path: &Path, json: bool, is_full: bool, language: &LanguageArgs) -> Result<Exit> {
    let options = ReportOptions {
        language: language.for_output(json),
        ..ReportOptions::default()
    };
    let mut report = Report::with_options(&RunFile::open(path)?, &options)?;
    report.is_full = is_full;
    print(&report, json).map(|()| exit_of(&report))
}

pub fn verify(path: &Path, simulator: &SimulatorArgs) -> Result<()> {
    let run = RunFile::open(path)?;
    let verification = shotclock_arena::verify(&run, &Games, &simulator.options_for(&run)?)?;
    let matches = count(verification.matches, run.setup.source.match_noun());
    if verification.faults.is_empty() {
        let shown = match run.setup.source.match_noun() {
            "answer" => "none is missing, and each fits its case",
            _ => "each replay gives its stored result and hash",
        };
        return print(&format!("Verified {matches}: {shown}.\n"), false);
    }
    verification
        .faults
        .iter()
        .take(FAULTS_SHOWN)
        .for_each(|(id, why)| say(format_args!("match {id}: {why}")));
    Err(Error::Failed(message!(
        "verify-faults",
        faults = verification.faults.len(),
        matches
    )))
}
