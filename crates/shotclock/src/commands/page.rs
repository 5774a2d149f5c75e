//! `page`: the arena as one file.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use shotclock_core::{Error, Result};
use shotclock_page::{HTML, WORKER, WORKER_NAME};
use shotclock_wording::message;

use crate::terminal::say;

pub fn save(out: &Path) -> Result<()> {
    let create = |path: &Path, text: &str| -> io::Result<()> { File::create_new(path)?.write_all(text.as_bytes()) };
    create(out, HTML).map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => Error::Input(message!("page-exists", path = out)),
        _ => Error::Input(message!("cannot-write", path = out, why)),
    })?;
    let worker = out.with_file_name(WORKER_NAME);
    if !worker.exists() {
        create(&worker, WORKER).map_err(|why| Error::Failed(message!("cannot-write", path = worker.as_path(), why)))?;
    }
    say(format_args!(
        "Wrote {}, which works alone from disk. On a web host, keep {WORKER_NAME} beside it so that it works offline.",
        out.display()
    ));
    Ok(())
}
