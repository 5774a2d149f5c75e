//! Writes the chosen statements as one script.

use shotclock_core::{BotContract, Forfeit};

use crate::choose::Chosen;
use crate::statement::Kind;

/// Puts each statement on its own line of the file, so that an engine's errors have the file's line numbers.
pub fn script(statements: &[Chosen], contract: &BotContract) -> Result<String, Forfeit> {
    let mut script = String::new();
    let mut line = 0;
    for chosen in statements {
        let code = code_of(chosen, contract)?;
        let gap = chosen.statement.line.saturating_sub(line);
        script += &"\n".repeat(gap);
        script += &code;
        line += gap + code.matches('\n').count();
    }
    Ok(script)
}

/// What the bot does not need, such as an example of its use or a page's drawing, may throw without stopping the rest.
fn code_of(&Chosen { statement, is_needed }: &Chosen, contract: &BotContract) -> Result<String, Forfeit> {
    let code = &statement.code;
    let declares = |name: &&str| statement.declared.len() == 1 && statement.declared.contains(*name);
    Ok(match &statement.kind {
        Kind::Broken(error) if is_needed || !statement.is_stub => return Err(error.clone()),
        Kind::ModuleOnly(error) if is_needed && !statement.declared.iter().all(|name| contract.provides(name)) => {
            return Err(error.clone());
        }
        Kind::Broken(_) | Kind::ModuleOnly(_) => String::new(),
        // A page's own value would hide the game's.
        Kind::Variable(_) if contract.constants.iter().any(declares) => String::new(),
        Kind::Variable(keyword) if is_needed => {
            format!("{keyword} {code};")
        }
        Kind::Variable(_) => format!("try {{ var {code}; }} catch {{}}"),
        Kind::Action if !is_needed => format!("try {{ {code} }} catch {{}}"),
        Kind::Action | Kind::Declaration => format!("{code};"),
    })
}
