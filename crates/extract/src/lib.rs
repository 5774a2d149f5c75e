//! Finds a bot's code in a file as people save it: bare, as a whole chat reply, or as text selected on a chat page.
//!
//! A parser decides what is code, so fences are only hints. Nothing here runs JavaScript.
mod assemble;
mod choose;
mod erase;
mod markup;
mod names;
mod scan;
mod statement;

use shotclock_core::{BotContract, Failure, Forfeit, without_thinking};
use shotclock_wording::message;

/// The parser recurses, so this bounds its stack for brackets, which take the most.
const MAX_NESTING: usize = 400;

/// Returns a plain script with the bot's code on the lines where `text` has it, and all other lines blank.
pub fn extract(text: &str, contract: &BotContract) -> Result<String, Forfeit> {
    with_stack_for(text, || find_script(text, contract))
}

fn find_script(text: &str, contract: &BotContract) -> Result<String, Forfeit> {
    let refusal = |why| Forfeit::new(Failure::Unplayable, why);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if nesting(&text) > MAX_NESTING {
        return Err(refusal(message!("bot-nested", max_nesting = MAX_NESTING as u64)));
    }
    let answer = without_thinking(&text);
    let blocks = scan::blocks(&markup::Document::new(&answer)).map_err(refusal)?;
    let Some(statements) = choose::program(&blocks, contract) else {
        let main = contract.functions[0];
        return Err(refusal(if text.contains(main) && !answer.contains(main) {
            message!("bot-only-thought", main)
        } else {
            message!("bot-no-code", main)
        }));
    };
    assemble::script(&statements, contract)
}

fn nesting(text: &str) -> usize {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        match byte {
            b'(' | b'[' | b'{' => *depth += 1,
            b')' | b']' | b'}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// Operators nest too, by up to one level a character. Stack that is not used costs no memory.
#[cfg(not(target_family = "wasm"))]
fn with_stack_for(text: &str, work: impl FnOnce() -> Result<String, Forfeit> + Send) -> Result<String, Forfeit> {
    const BYTES_A_LEVEL: usize = if cfg!(debug_assertions) { 8192 } else { 1024 };
    let builder = std::thread::Builder::new().stack_size((16 << 20) + text.len() * BYTES_A_LEVEL);
    let finished = std::thread::scope(|scope| builder.spawn_scoped(scope, work).ok()?.join().ok());
    finished.unwrap_or_else(|| Err(Forfeit::new(Failure::Unplayable, message!("bot-unparsable"))))
}

/// A browser turns a full stack into an exception, which the page reports.
#[cfg(target_family = "wasm")]
fn with_stack_for(_: &str, work: impl FnOnce() -> Result<String, Forfeit>) -> Result<String, Forfeit> {
    work()
}
