//! `video`.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shotclock_broadcast::MOST_FIELDS;
use shotclock_core::{Error, Result};
use shotclock_record::{MatchRecord, RunFile};
use shotclock_wording::{Message, message};

use crate::commands::simulator::SimulatorArgs;
use crate::film::{Film, Format, Timeline};
use crate::look::LanguageArgs;
use crate::match_video::{finished_match, make_folder, subject_of};
use crate::signals::halt_on_signals;
use crate::terminal::say;
use crate::video_style::VideoStyle;

/// The seconds of play that `--goal` shows before the goal.
const BUILD_UP: u64 = 4;

#[derive(Args)]
pub struct VideoArgs {
    run: PathBuf,
    /// A match's id, or the ids of solo matches on one seed to put side by side, such as 1,2,3
    #[arg(value_name = "MATCH", required = true, value_delimiter = ',')]
    matches: Vec<u64>,
    /// The file to create: .mp4 (H.264 at 60 fps), .gif, or .png for one frame
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Show every player's match on this seed of a solo game, and in a sweep at this delay
    #[arg(long)]
    side_by_side: bool,
    /// Start at this time in the uncut video, such as 2.5s; for a .png, the frame to take [default for a .png: the last]
    #[arg(long, visible_alias = "at", value_name = "TIME", value_parser = time)]
    from: Option<Duration>,
    /// Stop at this time in the uncut video
    #[arg(long, value_name = "TIME", value_parser = time)]
    to: Option<Duration>,
    /// Show only the Nth goal and the play before it
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    goal: Option<usize>,
    /// Play this many times as fast; at 1, Tetris shows 8 pieces a second
    #[arg(long, value_name = "X", default_value = "1", value_parser = speed)]
    speed: f64,
    /// The picture's height [default: 720, or 540 for a .gif]
    #[arg(long, value_name = "PIXELS", value_parser = heights())]
    height: Option<u16>,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    simulator: SimulatorArgs,
}

fn time(text: &str) -> Result<Duration, Message> {
    let seconds = text
        .trim()
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| message!("video-bad-time"))
}

fn speed(text: &str) -> Result<f64, Message> {
    text.trim()
        .parse()
        .ok()
        .filter(|speed| (0.05..=1000.0).contains(speed))
        .ok_or(message!("video-bad-speed"))
}

fn heights() -> impl TypedValueParser<Value = u16> {
    PossibleValuesParser::new(["360", "540", "720", "1080", "1440", "2160"]).try_map(|height| height.parse::<u16>())
}

pub fn video(args: &VideoArgs) -> Result<()> {
    let format = Format::of(&args.out)?;
    if args.out.symlink_metadata().is_ok() {
        return Err(Error::Input(message!("video-exists", out = &*args.out)));
    }
    let run = RunFile::open(&args.run)?;
    let simulator = args.simulator.options_for(&run)?;
    let style = VideoStyle::new(&run, args.language.for_people())?;
    let subject = subject_of(&run, &chosen_matches(&run, args)?, args.speed, &simulator, &style)?;
    let film = Film {
        subject,
        format,
        speed: args.speed,
        height: args.height,
    };
    let frames = chosen_frames(args, format, &film.timeline())?;
    format.require_encoder()?;
    args.out.parent().map_or(Ok(()), make_folder)?;
    film.save(frames.clone(), &args.out, &halt_on_signals())?;
    let seconds = |frames| frames as f64 / f64::from(format.fps());
    let extent = match format {
        Format::Png => format!("the frame at {:.2} s", seconds(frames.start)),
        _ => format!("{:.1} s", seconds(frames.end - frames.start)),
    };
    say(format_args!("Wrote {}: {extent}", args.out.display()));
    Ok(())
}

fn chosen_matches(run: &RunFile, args: &VideoArgs) -> Result<Vec<MatchRecord>> {
    let setup = &run.setup;
    if setup.seats > 1 && (args.side_by_side || args.matches.len() > 1) {
        return Err(Error::Input(message!("video-not-solo", task = &setup.task)));
    }
    let mut records: Vec<_> = args
        .matches
        .iter()
        .map(|&id| finished_match(run, id))
        .collect::<Result<_>>()?;
    if let Some(stray) = records.iter().find(|record| record.seed != records[0].seed) {
        let [first, other] = [records[0].id, stray.id].map(|id| id.to_string());
        return Err(Error::Input(message!("video-other-seeds", first, other)));
    }
    if args.side_by_side {
        let first = records.swap_remove(0);
        records.clear();
        run.each_match_of(first.seed..first.seed + 1, |record| records.push(record))?;
        records.retain(|record| setup.delay_of(record.id) == setup.delay_of(first.id));
    }
    if records.len() > MOST_FIELDS {
        let most_fields = MOST_FIELDS as u64;
        let [first, last] = [0, records.len() - 1].map(|index| records[index].id.to_string());
        return Err(Error::Input(message!("video-too-many", most_fields, first, last)));
    }
    Ok(records)
}

fn chosen_frames(args: &VideoArgs, format: Format, timeline: &Timeline) -> Result<Range<u64>> {
    let fps = u64::from(format.fps());
    let end = timeline.frames;
    if let Some(number) = args.goal {
        let Some(hold) = timeline.score_pauses.get(number.wrapping_sub(1)) else {
            let goals = timeline.score_pauses.len() as u64;
            return Err(Error::Input(message!(
                "video-no-goal",
                number = number.to_string(),
                goals
            )));
        };
        let serve = number
            .checked_sub(2)
            .map_or(0, |earlier| timeline.score_pauses[earlier].end);
        let build_up = ((BUILD_UP * fps) as f64 / args.speed) as u64;
        let start = if format == Format::Png {
            hold.start + fps / 6
        } else {
            hold.start.saturating_sub(build_up).max(serve)
        };
        return Ok(start..hold.end);
    }
    if format == Format::Png && args.to.is_some() {
        return Err(Error::Input(message!("video-png-to")));
    }
    let frame = |time: Duration| (time.as_secs_f64() * fps as f64).round() as u64;
    let start = args.from.map_or(if format == Format::Png { end - 1 } else { 0 }, frame);
    if start >= end {
        let seconds = format!("{:.1}", end as f64 / fps as f64);
        return Err(Error::Input(message!("video-too-late", seconds)));
    }
    let frames = start..args.to.map_or(end, frame).min(end);
    if frames.is_empty() {
        Err(Error::Input(message!("video-backwards")))
    } else {
        Ok(frames)
    }
}
