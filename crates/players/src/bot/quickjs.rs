//! Embedded QuickJS, in a copy of this program. A thread would do, but for the built-ins that count no steps:
//! only a process can be stopped in the middle of sorting four billion holes.

use std::cell::Cell;
use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;
use std::sync::OnceLock;
use std::time::Instant;

use rquickjs::allocator::{Allocator, RustAllocator};
use rquickjs::context::EvalOptions;
use rquickjs::{Context, Ctx, Function, Object, Runtime};
use serde_json::json;
use shotclock_core::Failure;

use super::{END, Lapse, START};

/// The argument with which the program must call [`serve`].
pub const COMMAND: &str = "serve-quickjs";

/// For one move. A step is a branch, a call, or a step of a regular expression.
const MAX_STEPS: u32 = 50_000_000;
/// QuickJS calls the interrupt handler after this many.
const STEPS_PER_POLL: u32 = 10_000;
const MAX_MEGABYTES: usize = 256;
const MAX_STACK_BYTES: usize = 4 << 20;

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

static LAUNCHER: OnceLock<(PathBuf, Vec<String>)> = OnceLock::new();

/// Says how to start Shotclock's command line, where the running executable is something else, such as Python.
pub fn launch_with(program: PathBuf, arguments: Vec<String>) {
    LAUNCHER.get_or_init(|| (program, arguments));
}

pub(super) fn command() -> Result<Command, String> {
    let own = || std::env::current_exe().map(|program| (program, Vec::new())).map_err(|why| why.to_string());
    let (program, arguments) = LAUNCHER.get().cloned().map_or_else(own, Ok)?;
    let mut command = Command::new(program);
    command.args(arguments).arg(COMMAND);
    Ok(command)
}

/// Serves a host script on stdin and stdout until its input ends.
pub fn serve() -> Result<(), String> {
    let thread = std::thread::Builder::new().stack_size(4 * MAX_STACK_BYTES).spawn(serve_games);
    let served = thread.map_err(|why| why.to_string())?.join().map_err(|_| "QuickJS failed")?;
    served.map_err(|why| why.to_string())
}

fn serve_games() -> Outcome {
    let mut lines = io::stdin().lines().map_while(Result::ok);
    let (script, setup) = lines.next().zip(lines.next()).ok_or("it needs a host script and its setup")?;
    let script: String = serde_json::from_str(&script)?;
    say(&std::process::id().to_string())?;
    let mut lines = lines.peekable();
    while lines.peek().is_some() {
        serve_game(&script, &setup, lines.by_ref().take_while(|line| line != END))?;
        say(r#"{"answer":null}"#)?;
    }
    Ok(())
}

/// Each game has a runtime of its own.
fn serve_game(script: &str, setup: &str, lines: impl Iterator<Item = String>) -> Outcome {
    let (runtime, steps) = (Runtime::new_with_alloc(Rationed(0))?, Rc::new(Cell::new(0)));
    runtime.set_max_stack_size(MAX_STACK_BYTES);
    let counted = steps.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || {
        counted.set(counted.get() + STEPS_PER_POLL);
        counted.get() > MAX_STEPS
    })));
    Context::full(&runtime)?.with(|ctx| {
        let (mut options, began) = (EvalOptions::default(), Instant::now());
        options.filename = Some("host".into());
        let now = Function::new(ctx.clone(), move || began.elapsed().as_secs_f64() * 1e3)?;
        let host: Object = ctx.eval_with_options::<Function, _>(script, options)?.call((setup, now))?;
        for line in lines {
            say(&respond(&ctx, &host, &line, &steps).unwrap_or_default().replace('\n', " "))?;
        }
        Ok(())
    })
}

fn respond<'js>(ctx: &Ctx<'js>, host: &Object<'js>, line: &str, steps: &Cell<u32>) -> Option<String> {
    let call = |name: &str| host.get::<_, Function>(name)?.call::<_, Option<String>>((line,));
    steps.set(0);
    let mut reply = call(if line == START { START } else { "ask" });
    if matches!(reply, Ok(None)) {
        // Waiting for a promise that nobody keeps runs every job there is.
        let _ = ctx.promise().ok()?.0.finish::<()>();
        reply = call("settle");
    }
    if steps.replace(0) <= MAX_STEPS {
        return reply.ok()?;
    }
    // The host can tell where the bot was stopped, and whether it had broken another limit first.
    let told = host.get::<_, Function>("fail").and_then(|fail| fail.call::<_, String>((ctx.catch(),)));
    let told = told.ok().and_then(|told| serde_json::from_str::<Lapse>(&told).ok());
    let error = format!("one move took over {} million steps", MAX_STEPS / 1_000_000);
    let lapse = match told {
        Some(lapse @ Lapse { failure: Failure::OutputLimit, .. }) => {
            Lapse { error: "it logged without end".into(), ..lapse }
        }
        _ => Lapse { failure: Failure::StepLimit, error, line: told.and_then(|lapse| lapse.line) },
    };
    Some(json!(lapse).to_string())
}

fn say(line: &str) -> io::Result<()> {
    io::stdout().write_all([line, "\n"].concat().as_bytes())
}

/// Counts the bytes in use, and ends the process at the limit. QuickJS's own limit throws an error that a bot can catch.
struct Rationed(usize);

impl Rationed {
    fn take(&mut self, bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let memory =
            if self.0.saturating_add(bytes) <= MAX_MEGABYTES << 20 { allocate() } else { std::ptr::null_mut() };
        if memory.is_null() && bytes > 0 {
            let _ =
                say(&json!(Lapse::new(Failure::MemoryLimit, format!("it took over {MAX_MEGABYTES} MB"))).to_string());
            std::process::exit(0);
        }
        // Rounded as `RustAllocator` rounds the size that it gives back.
        self.0 += bytes.next_multiple_of(align_of::<u64>());
        memory
    }
}

// SAFETY: every pointer comes from `RustAllocator` and goes back to it unchanged.
#[allow(unsafe_code)]
unsafe impl Allocator for Rationed {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.take(size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.take(count.saturating_mul(size), || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, memory: *mut u8) {
        self.0 = self.0.saturating_sub(unsafe { Self::usable_size(memory) });
        unsafe { RustAllocator.dealloc(memory) }
    }

    unsafe fn realloc(&mut self, memory: *mut u8, size: usize) -> *mut u8 {
        self.0 = self.0.saturating_sub(unsafe { Self::usable_size(memory) });
        self.take(size, || unsafe { RustAllocator.realloc(memory, size) })
    }

    unsafe fn usable_size(memory: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(memory) }
    }
}
