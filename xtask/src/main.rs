//! `cargo xtask web` builds the engine and the page into `crates/page/built`. `--check` tests that they are current.
//! `cargo xtask types` writes the page's TypeScript types into `web/src/generated`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use shotclock_core::Digest;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
const HASH_FILE: &str = "crates/page/built/sources.hash";

/// If the Rust on the PATH lacks the target, another Rust is installed here.
const TOOLCHAIN: &str = "target/tools/wasm";
const CONDA_RUST: &str = "1.96.0";

/// The built files are made from these. Their own bytes differ between toolchains, so a hash of the sources is
/// compared.
const SOURCES: &[&str] = &[
    "crates/bots/src/sandbox/realm.js",
    "crates/broadcast/src",
    "crates/core/src",
    "crates/extract/src",
    "crates/extract-wasm/src",
    "crates/games/src",
    "crates/raster/fonts",
    "crates/verdict/src",
    "crates/wasm/src",
    "crates/wording/languages",
    "crates/wording/src",
    "web/index.html",
    "web/package-lock.json",
    "web/src",
    "web/vite.config.ts",
];

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let task = match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["web"] => build,
        ["web", "--check"] => check,
        ["types"] => write_types,
        _ => || Err("usage: cargo xtask web [--check], or cargo xtask types".into()),
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match env::set_current_dir(root).map_err(Into::into).and_then(|()| task()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn check() -> Result<()> {
    if fs::read_to_string(HASH_FILE).unwrap_or_default().trim() == sources_hash()? {
        return Ok(());
    }
    Err("The built page is older than its sources; `cargo xtask web` builds it again.".into())
}

/// The types are private to their crates, so a test in each declares them. It compares unless it is told to write.
fn write_types() -> Result<()> {
    run(Command::new("cargo")
        .args(["test", "--quiet", "--lib"])
        .args(["--workspace", "_types"])
        .env("SHOTCLOCK_WRITE_TYPES", "1"))
}

fn build() -> Result<()> {
    let hash = sources_hash()?;
    build_wasm("shotclock-wasm", "wasm")?;
    build_wasm("shotclock-extract-wasm", "small-wasm")?;
    if !Path::new("web/node_modules").exists() {
        run(Command::new("npm").arg("ci").current_dir("web"))?;
    }
    run(Command::new("npm")
        .args(["run", "--silent", "build"])
        .current_dir("web"))?;
    Ok(fs::write(HASH_FILE, hash + "\n")?)
}

fn build_wasm(package: &str, profile: &str) -> Result<()> {
    // Panic messages would otherwise carry the builder's home folder into the committed files.
    let flags = format!("--remap-path-prefix={}=cargo", env::var("CARGO_HOME")?);
    run(cargo_for_wasm()?
        .args(["build", "--package", package, "--profile", profile])
        .args(["--target", TARGET, "--target-dir", "target/wasm"])
        .env("CARGO_ENCODED_RUSTFLAGS", flags))
}

fn cargo_for_wasm() -> Result<Command> {
    let bin = env::current_dir()?.join(TOOLCHAIN).join("bin");
    if !bin.exists() {
        let libraries = Command::new("rustc")
            .args(["--print", "target-libdir", "--target", TARGET])
            .output()?
            .stdout;
        if Path::new(String::from_utf8_lossy(&libraries).trim()).exists() {
            return Ok(Command::new("cargo"));
        }
        // micromamba is preferred because it leaves the user's own toolchain as it is.
        if which::which("micromamba").is_err() {
            return run(Command::new("rustup").args(["target", "add", TARGET])).map(|()| Command::new("cargo"));
        }
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")];
        let args = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
        run(Command::new("micromamba")
            .args(args)
            .arg(env::current_dir()?.join(TOOLCHAIN))
            .args(packages))?;
    }
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.env("RUSTC", bin.join("rustc"));
    Ok(cargo)
}

fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().map_err(|why| format!("cannot run {name}: {why}"))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{name} failed").into())
    }
}

fn sources_hash() -> Result<String> {
    let mut digest = Digest::default();
    let mut waiting = SOURCES.iter().map(PathBuf::from).collect::<Vec<_>>();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(
                fs::read_dir(&path)?
                    .map(|entry| Ok(entry?.path()))
                    .collect::<Result<Vec<_>>>()?,
            );
            waiting.sort();
        } else {
            digest.bytes(path.file_name().unwrap_or_default().as_encoded_bytes());
            digest.bytes(&fs::read(path)?);
        }
    }
    Ok(digest.hex())
}
