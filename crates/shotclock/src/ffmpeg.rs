//! Running ffmpeg. It works in a scratch folder under fixed names, so it is never given anything that a user wrote.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use shotclock_core::{Error, Result};
use shotclock_wording::{Message, message};

/// The options that write an MP4 file.
pub const H264: &str = "-vf scale=out_color_matrix=bt709,format=yuv420p -colorspace bt709 -color_primaries bt709 \
                        -color_trc iec61966-2-1 -c:v libx264 -preset veryfast -crf 18 -movflags +faststart -f mp4 film";
/// The options that choose a GIF's colours. It is a separate pass, since ffmpeg would otherwise keep every frame in
/// memory.
pub const PALETTE: &str = "-vf palettegen -update 1 palette.png";
/// The options that write a GIF with the colours that [`PALETTE`] chose.
pub const GIF: &str = "-i palette.png -lavfi paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif film";

/// [`H264`] and [`GIF`] write the file of this name.
pub const OUTPUT: &str = "film";

const LOG: &str = "ffmpeg.log";

/// Fails unless there is an ffmpeg on the PATH that has this encoder.
pub fn require(encoder: &str) -> Result<()> {
    let listing = Command::new("ffmpeg")
        .args(["-hide_banner", "-encoders"])
        .stdin(Stdio::null())
        .output();
    let listing = listing.map_err(|why| Error::Failed(message!("video-no-ffmpeg", why)))?;
    if String::from_utf8_lossy(&listing.stdout)
        .split_whitespace()
        .any(|word| word == encoder)
    {
        return Ok(());
    }
    Err(Error::Failed(message!("video-no-encoder", encoder)))
}

/// A running ffmpeg, which is killed when this is dropped.
pub struct Encoder<'a> {
    child: Child,
    scratch: &'a Path,
}

impl<'a> Encoder<'a> {
    /// Starts ffmpeg in the folder `scratch`, for frames of this size in pixels.
    pub fn start(scratch: &'a Path, (width, height): (u32, u32), fps: u32, output: &str) -> io::Result<Self> {
        let input = format!("-v error -f rawvideo -pix_fmt rgb0 -video_size {width}x{height} -framerate {fps} -i -");
        let child = Command::new("ffmpeg")
            .args(input.split_whitespace().chain(output.split_whitespace()))
            .current_dir(scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(scratch.join(LOG))?)
            .spawn()?;
        Ok(Self { child, scratch })
    }

    pub fn send(&mut self, rgba: &[u8]) -> io::Result<()> {
        let sent = self.child.stdin.as_mut().map_or(Ok(()), |pipe| pipe.write_all(rgba));
        // A closed pipe means that ffmpeg has failed, and its own message says why.
        sent.map_err(|why| self.finish().err().unwrap_or(why))
    }

    /// Closes ffmpeg's input, and waits for it to finish the file.
    pub fn finish(&mut self) -> io::Result<()> {
        let status = self.child.wait()?;
        if status.success() {
            return Ok(());
        }
        let log = fs::read_to_string(self.scratch.join(LOG)).unwrap_or_default();
        let said = log.lines().next().map(Message::verbatim);
        let why = said.unwrap_or(message!("video-no-reason"));
        Err(io::Error::other(message!(
            "video-ffmpeg-failed",
            status = status.to_string(),
            why
        )))
    }
}

impl Drop for Encoder<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
