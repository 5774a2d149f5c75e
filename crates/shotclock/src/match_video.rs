//! Makes videos of a run's matches, for `video`, `--record` and the page.

use std::fs;
use std::path::Path;

use shotclock_arena::{stored_simulator, verified_replay};
use shotclock_broadcast::Show;
use shotclock_calls::Halt;
use shotclock_core::{Error, Result};
use shotclock_record::{MatchRecord, RunFile, Setup};
use shotclock_tasks::SimulatorOptions;
use shotclock_wording::{Language, Message, count, message};

use crate::catalogue::Games;
use crate::episode_show::EpisodeShow;
use crate::film::{Film, Format};
use crate::footage::Subject;
use crate::look::{fixed_colours, require_font};
use crate::terminal::say;
use crate::video_style::{VideoStyle, probabilities};
use crate::views::cast::{match_title, players_on_screen};

/// Finds out, before a run begins, whether its videos can be saved in `folder`.
pub fn require_can_record(folder: &Path, setup: &Setup, language: Language) -> Result<()> {
    require_font(language)?;
    fixed_colours()?;
    require_whole_matches(setup)?;
    if setup
        .source
        .simulation()
        .is_some_and(|simulator| !simulator.description.renders || !simulator.is_repeatable)
    {
        return Err(Error::Input(message!("video-bad-simulator")));
    }
    Format::Mp4.require_encoder()?;
    make_folder(folder)?;
    tempfile::tempfile_in(folder)
        .map(drop)
        .map_err(|why| unusable_folder(folder, why))
}

/// Saves a video of each match that has none in `folder`. It reads the run file, so it cannot disturb play.
pub fn record_all(
    path: &Path,
    folder: &Path,
    simulator: &SimulatorOptions,
    language: Language,
    halt: &Halt,
) -> Result<()> {
    let run = RunFile::open(path)?;
    let style = VideoStyle::new(&run, language)?;
    let mut matches = Vec::new();
    run.each_match(1..u64::MAX, |record| matches.push(record))?;
    say(format_args!(
        "Making videos of {} in {}",
        count(matches.len() as u64, "match"),
        folder.display()
    ));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let explain = |why: Error| {
        let again = format!("shotclock resume {} --record {}", path.display(), folder.display());
        Error::Failed(message!("video-unfinished", why = Message::from(why), again))
    };
    let mut made = 0;
    for record in matches {
        // The hash keeps another run's video from passing for this one's.
        let tag: String = record.hash.chars().filter(char::is_ascii_hexdigit).take(6).collect();
        let out = folder.join(format!("{stem}-{:03}-{tag}.mp4", record.id));
        if !out.exists() {
            save_whole_match(&run, record.id, &out, simulator, &style, halt).map_err(explain)?;
            made += 1;
        }
    }
    say(format_args!("Wrote {}", count(made, "video")));
    Ok(())
}

/// Saves the whole of one match as an .mp4 file.
pub fn save_whole_match(
    run: &RunFile,
    id: u64,
    out: &Path,
    simulator: &SimulatorOptions,
    style: &VideoStyle,
    halt: &Halt,
) -> Result<()> {
    let subject = subject_of(run, &[finished_match(run, id)?], 1.0, simulator, style)?;
    let film = Film {
        subject,
        format: Format::Mp4,
        speed: 1.0,
        height: None,
    };
    film.save(0..film.timeline().frames, out, halt)
}

pub fn finished_match(run: &RunFile, id: u64) -> Result<MatchRecord> {
    let listing = format!("shotclock report {} --json", run.path().display());
    let not_found = || Error::Input(message!("video-no-match", id = id.to_string(), listing));
    run.finished_match(id)?.ok_or_else(not_found)
}

/// Verifies these matches, and puts them on one screen.
pub fn subject_of(
    run: &RunFile,
    records: &[MatchRecord],
    speed: f64,
    simulator: &SimulatorOptions,
    style: &VideoStyle,
) -> Result<Subject> {
    let setup = &run.setup;
    require_whole_matches(setup)?;
    let places: Vec<usize> = records
        .iter()
        .flat_map(|record| &record.seats)
        .map(|seat| seat.player)
        .collect();
    let players = players_on_screen(setup, &places, &style.colours);
    let mut title = match_title(setup, records.first().map_or(0, |record| record.id));
    if speed != 1.0 {
        title = message!("match-with-speed", title, speed = speed.to_string());
    }
    let title = title.in_language(style.language);
    if let Some(task) = stored_simulator(setup, simulator)? {
        let show = EpisodeShow::new(task, run, title, style, records.iter().zip(players).collect())?;
        return Ok(Subject::Simulator(Box::new(show)));
    }
    let rules = shotclock_games::find(&setup.task).map_err(Error::Input)?;
    let mut matches = Vec::new();
    for (record, players) in records.iter().zip(players.chunks(setup.seats)) {
        matches.push((verified_replay(run, record, &Games)?, players.to_vec()));
    }
    let mut show = Show::new(rules, title, matches).map_err(Error::Failed)?;
    show.language = style.language;
    show.champions.clone_from(&style.champions);
    for (index, record) in records.iter().enumerate() {
        show.set_probabilities(index, probabilities(run, record.id)?);
    }
    Ok(Subject::Game(Box::new(show)))
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|why| unusable_folder(folder, why))
}

fn unusable_folder(folder: &Path, why: std::io::Error) -> Error {
    Error::Input(message!("video-bad-folder", folder, why))
}

fn require_whole_matches(setup: &Setup) -> Result<()> {
    if setup.source.plays_whole_matches() {
        return Ok(());
    }
    Err(Error::Input(message!("video-no-matches")))
}
