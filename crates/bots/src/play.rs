//! Has bots play. A host plays each game inside the sandbox, and the moves that it reports are played again here.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::Value;
use shotclock_calls::{Halt, Stop};
use shotclock_core::{BotMoves, BotReferee, Forfeit, Game, Match, Played, Reply};
use shotclock_record::BotRecord;
use shotclock_wording::message;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;

use crate::bot::Bot;
use crate::sandbox::{Engine, SandboxError, Sandboxes};

/// The sandboxes of a run.
pub struct BotRunner {
    sandboxes: Sandboxes,
    permits: Semaphore,
}

impl BotRunner {
    /// Makes a runner that has up to `jobs` bots running at once.
    pub fn new(engine: Engine, jobs: usize) -> Arc<Self> {
        Arc::new(Self {
            sandboxes: Sandboxes::new(engine),
            permits: Semaphore::new(jobs),
        })
    }

    /// Plays a whole match, over which the bot keeps its globals.
    pub async fn play(
        self: &Arc<Self>,
        bot: &Arc<Bot>,
        game_match: Match,
        halt: &Halt,
    ) -> Result<(Played, BotRecord), Stop> {
        let permit = halt.or(self.permits.acquire()).await?;
        let mut referee = BotReferee::new(bot.support, game_match);
        let deal = referee.deal().ok_or_else(|| wrong_game(bot))?;
        let lines = self.collect(bot, deal, Some(halt.clone())).await?;
        // The next game can start while this one is checked.
        drop(permit);
        for moves in &lines {
            referee.receive(moves);
        }
        let record = record_of(bot, &lines, referee.forfeit.as_ref());
        Ok((referee.into_match().finish(), record))
    }

    /// Gets one move from a bot that has seen no other.
    pub async fn answer(self: &Arc<Self>, bot: &Arc<Bot>, game: Box<dyn Game>) -> Result<(Reply, BotRecord), Stop> {
        let _permit = self.permits.acquire().await;
        let deal = (bot.support.deal)(&*game, 1).ok_or_else(|| wrong_game(bot))?;
        let lines = self.collect(bot, deal, None).await?;
        let answer = lines.iter().flat_map(BotMoves::outcomes).next();
        let (reply, forfeit) = bot.support.judge(&*game, answer.unwrap_or(Ok(&Value::Null)));
        Ok((reply, record_of(bot, &lines, forfeit.as_ref())))
    }

    /// Returns all of the host's lines for one deal. A thread blocks on the engine's pipes meanwhile.
    async fn collect(self: &Arc<Self>, bot: &Arc<Bot>, deal: Value, halt: Option<Halt>) -> Result<Vec<BotMoves>, Stop> {
        let runner = self.clone();
        let bot = bot.clone();
        spawn_blocking(move || runner.lines_of(&bot, &deal, halt.as_ref())).await?
    }

    fn lines_of(&self, bot: &Bot, deal: &Value, halt: Option<&Halt>) -> Result<Vec<BotMoves>, Stop> {
        let may_batch = self.sandboxes.engine == Engine::Deno && !bot.was_killed.load(Relaxed);
        let mut lines = Vec::new();
        let keep = |moves| {
            lines.push(moves);
            halt.is_none_or(|halt| halt.check().is_ok())
        };
        match bot.play(&self.sandboxes, deal, may_batch, keep) {
            Ok(()) => halt.map_or(Ok(()), Halt::check)?,
            Err(SandboxError::Engine(why)) => return Err(Stop::Fault(why)),
            // The batch in hand was lost with the process. The bot keeps its score, so the game is played again.
            Err(SandboxError::Bot(_)) if may_batch => {
                bot.was_killed.store(true, Relaxed);
                return self.lines_of(bot, deal, halt);
            }
            Err(SandboxError::Bot(forfeit)) => lines.push(forfeit.into()),
        }
        Ok(lines)
    }
}

fn wrong_game(bot: &Bot) -> Stop {
    Stop::Fault(message!("bot-wrong-game", game = bot.support.rules.name))
}

fn record_of(bot: &Bot, lines: &[BotMoves], forfeit: Option<&Forfeit>) -> BotRecord {
    BotRecord {
        moves: lines.iter().map(|moves| moves.answers.len() as u32).sum(),
        micros: lines.iter().map(|moves| moves.micros).sum(),
        slowest_micros: lines.iter().map(|moves| moves.slowest_micros).max().unwrap_or(0),
        error: forfeit.map(|forfeit| bot.explain(forfeit).to_string()),
        error_message: forfeit.map(|forfeit| bot.explain(forfeit)),
    }
}
