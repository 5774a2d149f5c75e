//! A show, cut into frames and saved as a video, a GIF or one picture.

use std::fs;
use std::io;
use std::ops::Range;
use std::path::Path;

use shotclock_arena::{Error, Halt, Result};
use shotclock_broadcast::{FRAME, Show};
use shotclock_raster::Canvas;
use tempfile::TempPath;

use crate::ffmpeg::{self, Encoder};
use crate::terminal::Bar;

/// How many frames a GIF's colours are chosen from.
const PALETTE_FRAMES: u64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Mp4,
    Gif,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("mp4") => Ok(Self::Mp4),
            Some("gif") => Ok(Self::Gif),
            Some("png") => Ok(Self::Png),
            _ => Err(Error::Input(format!("{} must end in .mp4, .gif or .png", path.display()))),
        }
    }

    /// A GIF counts time in hundredths of a second.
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
    pub show: Show,
    pub format: Format,
    pub speed: f64,
    /// In pixels, if not the format's usual.
    pub height: Option<u16>,
}

/// Where things happen in a whole film, in frames.
pub struct Timeline {
    pub frames: u64,
    /// The hold on each goal.
    pub goals: Vec<Range<u64>>,
}

impl Film {
    pub fn timeline(&self) -> Timeline {
        let (mut show, mut timeline) = (self.show.clone(), Timeline { frames: 0, goals: Vec::new() });
        let mut celebrating = false;
        while !show.is_over() {
            let frame = timeline.frames;
            if show.goals() as usize > timeline.goals.len() {
                timeline.goals.push(frame..frame);
                celebrating = true;
            }
            celebrating &= show.is_holding();
            timeline.goals.last_mut().into_iter().filter(|_| celebrating).for_each(|hold| hold.end = frame + 1);
            timeline.frames += 1;
            self.advance(&mut show);
        }
        timeline
    }

    /// Writes the file whole or not at all, and never over another. A picture is the first of `frames`.
    pub fn save(&self, frames: Range<u64>, out: &Path, halt: &Halt) -> Result<()> {
        self.encode(frames, out, halt).map_err(|why| match halt.check() {
            Ok(()) => Error::Failed(format!("cannot write {}: {why}", out.display())),
            Err(stop) => Error::Failed(format!("{stop}, so {} was not written", out.display())),
        })
    }

    fn encode(&self, frames: Range<u64>, out: &Path, halt: &Halt) -> io::Result<()> {
        let out = std::path::absolute(out)?;
        let scratch = tempfile::Builder::new().prefix(".shotclock-").tempdir_in(out.parent().unwrap_or(&out))?;
        let (made, mut start) = (scratch.path().join(ffmpeg::OUTPUT), self.show.clone());
        (0..frames.start).for_each(|_| self.advance(&mut start));
        let count = frames.end - frames.start;
        let stream = |stride, output| self.stream(start.clone(), count, stride, (scratch.path(), output), halt);
        match self.format {
            Format::Mp4 => stream(1, ffmpeg::H264)?,
            Format::Gif => {
                stream(count.div_ceil(PALETTE_FRAMES), ffmpeg::PALETTE).and_then(|()| stream(1, ffmpeg::GIF))?
            }
            Format::Png => fs::write(&made, shotclock_raster::png(&start.scene(), self.scale()))?,
        }
        Ok(TempPath::try_from_path(made)?.persist_noclobber(out)?)
    }

    /// Sends ffmpeg every `stride`th of the next `count` frames.
    fn stream(&self, mut show: Show, count: u64, stride: u64, to: (&Path, &str), halt: &Halt) -> io::Result<()> {
        let (mut canvas, bar) = (Canvas::default(), Bar::counting("frames"));
        let mut encoder =
            Encoder::start(to.0, canvas.paint(&show.scene(), self.scale()).size(), self.format.fps(), to.1)?;
        for frame in 0..count {
            halt.check().map_err(io::Error::other)?;
            if frame % stride == 0 {
                encoder.send(canvas.paint(&show.scene(), self.scale()).rgba())?;
            }
            self.advance(&mut show);
            bar.reach(frame, count);
        }
        encoder.finish()
    }

    fn advance(&self, show: &mut Show) {
        show.advance(1.0 / f64::from(self.format.fps()), self.speed);
    }

    fn scale(&self) -> f32 {
        f32::from(self.height.unwrap_or(if self.format == Format::Gif { 540 } else { 720 })) / FRAME[1]
    }
}
