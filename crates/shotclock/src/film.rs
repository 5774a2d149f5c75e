//! Saving a show as a video, a GIF or a single picture.

use std::fs;
use std::io;
use std::ops::Range;
use std::path::Path;

use shotclock_broadcast::FRAME;
use shotclock_calls::Halt;
use shotclock_core::{Error, Result};
use shotclock_raster::Canvas;
use shotclock_wording::{Message, message};
use tempfile::TempPath;

use crate::ffmpeg::{self, Encoder};
use crate::footage::{Footage, Subject};
use crate::terminal::Bar;

/// A GIF's colours are chosen from this many of its frames.
const PALETTE_FRAMES: u64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
    Png,
}

impl Format {
    /// Chooses the format by a file's extension.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("mp4") => Ok(Self::Mp4),
            Some("gif") => Ok(Self::Gif),
            Some("png") => Ok(Self::Png),
            _ => Err(Error::Input(message!("video-bad-extension", path))),
        }
    }

    /// Returns the frames in a second. A GIF counts time in hundredths of a second, so it cannot have 60.
    pub fn fps(self) -> u32 {
        if self == Self::Gif { 25 } else { 60 }
    }

    pub fn require_encoder(self) -> Result<()> {
        match self {
            Self::Mp4 => ffmpeg::require("libx264"),
            Self::Gif => ffmpeg::require("gif"),
            Self::Png => Ok(()),
        }
    }
}

pub struct Film {
    pub subject: Subject,
    pub format: Format,
    /// Play runs at this multiple of its normal speed.
    pub speed: f64,
    /// The picture is this many pixels high. With `None` it has the format's usual height.
    pub height: Option<u16>,
}

/// Where things happen in a whole film, in frames.
#[derive(Default)]
pub struct Timeline {
    pub frames: u64,
    /// The picture pauses on each goal for these frames.
    pub score_pauses: Vec<Range<u64>>,
}

impl Film {
    /// Plays the show without drawing it, to find its length and its goals.
    pub fn timeline(&self) -> Timeline {
        let fps = f64::from(self.format.fps());
        let mut timeline = Timeline::default();
        let mut show = match &self.subject {
            Subject::Game(show) => show.clone(),
            Subject::Simulator(show) => {
                timeline.frames = (show.seconds(self.speed) * fps).ceil() as u64;
                return timeline;
            }
        };
        let mut is_in_score_pause = false;
        while !show.is_over() {
            let frame = timeline.frames;
            if show.goals() as usize > timeline.score_pauses.len() {
                timeline.score_pauses.push(frame..frame);
                is_in_score_pause = true;
            }
            is_in_score_pause &= show.is_paused();
            if is_in_score_pause && let Some(pause) = timeline.score_pauses.last_mut() {
                pause.end = frame + 1;
            }
            timeline.frames += 1;
            show.advance(1.0 / fps, self.speed);
        }
        timeline
    }

    /// Writes the file completely or not at all, and never replaces another. A picture shows the first of `frames`.
    pub fn save(&self, frames: Range<u64>, out: &Path, halt: &Halt) -> Result<()> {
        self.encode(frames, out, halt).map_err(|why| {
            let why = why.downcast().unwrap_or_else(|why| Message::verbatim(why.to_string()));
            Error::Failed(match halt.check() {
                Ok(()) => message!("video-cannot-write", out, why),
                Err(stop) => message!("video-stopped", out, why = stop.to_string()),
            })
        })
    }

    fn encode(&self, frames: Range<u64>, out: &Path, halt: &Halt) -> io::Result<()> {
        let out = std::path::absolute(out)?;
        let scratch = tempfile::Builder::new()
            .prefix(".shotclock-")
            .tempdir_in(out.parent().unwrap_or(&out))?;
        let made = scratch.path().join(ffmpeg::OUTPUT);
        let start = || {
            let mut footage = self.subject.start()?;
            (0..frames.start).for_each(|_| self.advance(&mut footage));
            io::Result::Ok(footage)
        };
        let count = frames.end - frames.start;
        // One run of ffmpeg, which is sent one frame in every `stride`.
        let run = |options, stride| {
            let mut footage = start()?;
            let mut canvas = Canvas::default();
            let bar = Bar::counting("frames");
            let size = canvas.paint(&footage.scene()?, self.scale()).size();
            let mut encoder = Encoder::start(scratch.path(), size, self.format.fps(), options)?;
            for frame in 0..count {
                halt.check().map_err(io::Error::other)?;
                if frame % stride == 0 {
                    encoder.send(canvas.paint(&footage.scene()?, self.scale()).rgba())?;
                }
                self.advance(&mut footage);
                bar.reach(frame, count);
            }
            encoder.finish()
        };
        match self.format {
            Format::Mp4 => run(ffmpeg::H264, 1)?,
            Format::Gif => {
                run(ffmpeg::PALETTE, count.div_ceil(PALETTE_FRAMES))?;
                run(ffmpeg::GIF, 1)?;
            }
            Format::Png => fs::write(&made, shotclock_raster::png(&start()?.scene()?, self.scale()))?,
        }
        Ok(TempPath::try_from_path(made)?.persist_noclobber(out)?)
    }

    fn advance(&self, footage: &mut Footage) {
        footage.advance(1.0 / f64::from(self.format.fps()), self.speed);
    }

    fn scale(&self) -> f32 {
        let [_, frame_height] = FRAME;
        let usual_height = if self.format == Format::Gif { 540 } else { 720 };
        f32::from(self.height.unwrap_or(usual_height)) / frame_height
    }
}
