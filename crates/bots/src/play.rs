//! Has bots make moves. A bot sees only the game's question; the rules, and whatever is still to come, stay here.

use std::sync::Arc;
use std::time::Duration;

use shotclock_calls::{Halt, Stop};
use shotclock_core::{Failure, Game, Input, Match, Picks, Played, Reply};
use shotclock_players::bot::{Engine, SandboxError, Sandboxes, Session};
use shotclock_record::BotRecord;
use tokio::sync::Semaphore;

use crate::bot::Bot;

/// The sandboxes of a run.
pub struct BotRunner {
    sandboxes: Sandboxes,
    /// There is one permit for each bot that may be running.
    permits: Semaphore,
}

/// A bot in its sandbox.
struct RunningBot<'a> {
    bot: &'a Bot,
    /// Its sandbox, or why it has none.
    session: Result<Session<'a>, SandboxError>,
    record: BotRecord,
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
        mut game_match: Match,
        halt: &Halt,
    ) -> Result<(Played, BotRecord), Stop> {
        let _permit = halt.or(self.permits.acquire()).await?;
        let halt = halt.clone();
        self.with_running(bot, move |running| {
            while let Some(cue) = game_match.run_to_cues().pop() {
                halt.check()?;
                game_match.reply(&cue, running.reply(game_match.game())?);
            }
            Ok(game_match.finish())
        })
        .await
    }

    /// Gets one move from a bot that has seen no other.
    pub async fn answer(self: &Arc<Self>, bot: &Arc<Bot>, game: Box<dyn Game>) -> Result<(Reply, BotRecord), Stop> {
        let _permit = self.permits.acquire().await;
        self.with_running(bot, move |running| running.reply(&*game)).await
    }

    /// Does some work with a bot on a thread that blocks on the engine's pipes, which is the cheapest round trip there is.
    async fn with_running<T: Send + 'static>(
        self: &Arc<Self>,
        bot: &Arc<Bot>,
        work: impl FnOnce(&mut RunningBot) -> Result<T, Stop> + Send + 'static,
    ) -> Result<(T, BotRecord), Stop> {
        let runner = self.clone();
        let bot = bot.clone();
        let run = move || {
            let session = bot
                .script()
                .and_then(|script| runner.sandboxes.start(script))
                .map(|(session, _)| session);
            let mut running = RunningBot {
                bot: &bot,
                session,
                record: BotRecord::default(),
            };
            let result = work(&mut running)?;
            running.session.into_iter().for_each(Session::finish);
            Ok((result, running.record))
        };
        tokio::task::spawn_blocking(run).await?
    }
}

impl RunningBot<'_> {
    fn reply(&mut self, game: &dyn Game) -> Result<Reply, Stop> {
        let input = match self.choose(game) {
            Ok(picks) => Input::Answer(picks),
            Err(SandboxError::Engine(why)) => return Err(Stop::Fault(why)),
            Err(SandboxError::Bot(forfeit)) => {
                self.record.error = Some(self.bot.explain(&forfeit));
                if forfeit.failure != Failure::IllegalMove {
                    self.session = Err(SandboxError::Bot(forfeit.clone()));
                }
                Input::Failed(forfeit.failure)
            }
        };
        // Bots are limited and not timed, so that no result depends on the machine's speed.
        Ok(Reply {
            input,
            latency: Duration::ZERO,
        })
    }

    fn choose(&mut self, game: &dyn Game) -> Result<Picks, SandboxError> {
        let support = self.bot.support;
        let wrong_game = || SandboxError::Engine(format!("a bot plays only {}", support.game));
        let session = self.session.as_mut().map_err(|error| error.clone())?;
        let said = session.ask(&(support.question)(game).ok_or_else(wrong_game)?)?;
        self.record.moves += 1;
        self.record.micros += u64::from(said.micros);
        self.record.slowest_micros = self.record.slowest_micros.max(said.micros);
        (support.picks)(game, &said.answer)
            .ok_or_else(wrong_game)?
            .map_err(SandboxError::Bot)
    }
}
