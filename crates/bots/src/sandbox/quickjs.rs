//! The built-in QuickJS engine, which runs in a copy of this program.
//!
//! It needs a process and not just a thread because some built-in functions count no steps. Only a process can be
//! stopped in the middle of sorting an array of four billion empty slots.

use std::cell::Cell;
use std::error::Error;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Instant;

use rquickjs::allocator::{Allocator, RustAllocator};
use rquickjs::context::EvalOptions;
use rquickjs::{Context, Ctx, Function, Object, Runtime};
use serde_json::json;
use shotclock_core::{BotMoves, Failure, Forfeit};
use shotclock_players::serve_template;
use shotclock_wording::{Message, message};

/// One move may take this many steps. A step is a branch, a call, or a step of a regular expression.
const MAX_STEPS: u32 = 50_000_000;
/// QuickJS calls the interrupt handler after this many steps.
const STEPS_PER_POLL: u32 = 10_000;
const MAX_MEGABYTES: usize = 256;
const MAX_STACK_BYTES: usize = 4 << 20;

type ServeResult<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// Serves a host script, or a template, on stdin and stdout until its input ends.
pub fn serve() -> Result<(), Message> {
    let builder = std::thread::Builder::new().stack_size(4 * MAX_STACK_BYTES);
    let served = || builder.spawn(serve_games)?.join().map_err(|_| "QuickJS failed")?;
    served().map_err(|why| Message::verbatim(why.to_string()))
}

fn serve_games() -> ServeResult {
    let mut lines = io::stdin().lines().map_while(Result::ok);
    let (script, setup) = lines
        .next()
        .zip(lines.next())
        .ok_or("it needs a host script and its setup")?;
    write_line(&std::process::id().to_string())?;
    if let Some(served) = serve_template(&script, &setup, &mut lines) {
        return Ok(served?);
    }
    // The second script checks whether a realm can be reused, and here none is.
    let [script, _]: [String; 2] = serde_json::from_str(&script)?;
    for order in lines {
        serve_game(&script, &setup, &order)?;
        write_line("{}")?;
    }
    Ok(())
}

fn serve_game(script: &str, setup: &str, order: &str) -> ServeResult {
    let runtime = Runtime::new_with_alloc(LimitedAllocator { bytes_in_use: 0 })?;
    let steps = Rc::new(Cell::new(0));
    runtime.set_max_stack_size(MAX_STACK_BYTES);
    let counted = steps.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || {
        counted.set(counted.get() + STEPS_PER_POLL);
        counted.get() > MAX_STEPS
    })));
    Context::full(&runtime)?.with(|ctx| {
        let mut options = EvalOptions::default();
        let began = Instant::now();
        options.filename = Some("host".into());
        let now = Function::new(ctx.clone(), move || began.elapsed().as_secs_f64() * 1e3)?;
        let host: Object = ctx
            .eval_with_options::<Function, _>(script, options)?
            .call((setup, now))?;
        let mut order = Some(order);
        loop {
            let line = next_line(&ctx, &host, order.take(), &steps).unwrap_or_default();
            write_line(&line)?;
            if BotMoves::decode(&line).is_last {
                return Ok(());
            }
        }
    })
}

/// Has the host start the game that is ordered, or else play one move, within the limit on steps.
fn next_line<'js>(ctx: &Ctx<'js>, host: &Object<'js>, order: Option<&str>, steps: &Cell<u32>) -> Option<String> {
    let function = |name: &str| host.get::<_, Function>(name);
    steps.set(0);
    let mut line: rquickjs::Result<Option<String>> = match order {
        Some(order) => function("start").ok()?.call((order,)),
        None => function("play").ok()?.call(()),
    };
    if matches!(line, Ok(None)) {
        // Waiting for a promise that is never resolved runs every queued job.
        let _ = ctx.promise().ok()?.0.finish::<()>();
        line = function("play").ok()?.call(());
    }
    if steps.replace(0) <= MAX_STEPS {
        return line.ok()?;
    }
    // The host can tell where the bot was stopped, and whether it had broken another limit first.
    let reported = function("abort").and_then(|abort| abort.call::<_, String>((ctx.catch(),)));
    let reported = reported.ok().and_then(|line| BotMoves::decode(&line).forfeit);
    let forfeit = match reported {
        Some(forfeit) if forfeit.failure == Failure::OutputLimit => Forfeit {
            error: message!("bot-endless-log"),
            ..forfeit
        },
        _ => Forfeit {
            failure: Failure::StepLimit,
            error: message!("bot-steps", millions = u64::from(MAX_STEPS / 1_000_000)),
            line: reported.and_then(|forfeit| forfeit.line),
        },
    };
    Some(json!(BotMoves::from(forfeit)).to_string())
}

fn write_line(line: &str) -> io::Result<()> {
    io::stdout().write_all([line, "\n"].concat().as_bytes())
}

/// Counts the bytes in use, and ends the process at the limit. QuickJS's own limit would throw an error that a bot can
/// catch.
struct LimitedAllocator {
    bytes_in_use: usize,
}

impl LimitedAllocator {
    fn take(&mut self, bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let memory = if self.bytes_in_use.saturating_add(bytes) <= MAX_MEGABYTES << 20 {
            allocate()
        } else {
            std::ptr::null_mut()
        };
        if memory.is_null() && bytes > 0 {
            let forfeit = Forfeit::new(
                Failure::MemoryLimit,
                message!("bot-memory", size = MAX_MEGABYTES as u64),
            );
            let _ = write_line(&json!(BotMoves::from(forfeit)).to_string());
            std::process::exit(0);
        }
        // Rounded as `RustAllocator` rounds the size that it gives back.
        self.bytes_in_use += bytes.next_multiple_of(align_of::<u64>());
        memory
    }
}

// SAFETY: every pointer comes from `RustAllocator` and goes back to it unchanged.
#[allow(unsafe_code)]
unsafe impl Allocator for LimitedAllocator {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.take(size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.take(count.saturating_mul(size), || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, memory: *mut u8) {
        self.bytes_in_use = self.bytes_in_use.saturating_sub(unsafe { Self::usable_size(memory) });
        unsafe { RustAllocator.dealloc(memory) }
    }

    unsafe fn realloc(&mut self, memory: *mut u8, size: usize) -> *mut u8 {
        self.bytes_in_use = self.bytes_in_use.saturating_sub(unsafe { Self::usable_size(memory) });
        self.take(size, || unsafe { RustAllocator.realloc(memory, size) })
    }

    unsafe fn usable_size(memory: *mut u8) -> usize {
        unsafe { RustAllocator::usable_size(memory) }
    }
}
