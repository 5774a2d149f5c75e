//! A bot's game. The bot sees the board and the piece in play; the rules and the pieces to come stay here.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use shotclock_core::{Failure, Game, Input, Match, Picks, Played, Reply};
use shotclock_games::tetris::{Tetris, bot};
use shotclock_players::bot::{Engine, SandboxError, Sandboxes, Session};
use tokio::sync::Semaphore;

use super::Bot;
use crate::store::BotRecord;
use crate::{Halt, Stop};

/// The engine of a run, and how many games it may play at once.
pub(crate) struct Hosts {
    sandboxes: Sandboxes,
    turns: Semaphore,
}

impl Hosts {
    pub fn new(engine: Engine, jobs: usize) -> Arc<Self> {
        Arc::new(Self { sandboxes: Sandboxes::new(engine), turns: Semaphore::new(jobs) })
    }

    /// Plays on a thread of its own that blocks on the engine's pipes, which is the cheapest round trip there is.
    pub async fn play(self: &Arc<Self>, bot: &Arc<Bot>, game: Match, halt: &Halt) -> Result<(Played, BotRecord), Stop> {
        let _turn = halt.or(self.turns.acquire()).await?;
        let (hosts, bot, halt) = (self.clone(), bot.clone(), halt.clone());
        let played = tokio::task::spawn_blocking(move || hosts.play_out(&bot, game, &halt)).await;
        played.unwrap_or_else(|why| Err(Stop::Fault(why.to_string())))
    }

    /// One move, from a bot that has seen no other, and its error if it made one.
    pub async fn answer(
        self: &Arc<Self>,
        bot: &Arc<Bot>,
        game: Box<dyn Game>,
    ) -> Result<(Reply, Option<String>), Stop> {
        let _turn = self.turns.acquire().await;
        let (hosts, bot) = (self.clone(), bot.clone());
        let answered = tokio::task::spawn_blocking(move || {
            let (mut session, mut record) = (hosts.start(&bot), BotRecord::default());
            let reply = reply(&bot, &mut session, &*game, &mut record)?;
            session.into_iter().for_each(Session::finish);
            Ok((reply, record.error))
        });
        answered.await.unwrap_or_else(|why| Err(Stop::Fault(why.to_string())))
    }

    fn play_out(&self, bot: &Bot, mut stepper: Match, halt: &Halt) -> Result<(Played, BotRecord), Stop> {
        let (mut session, mut record) = (self.start(bot), BotRecord::default());
        while let Some(cue) = stepper.run_to_cues().pop() {
            halt.check()?;
            stepper.reply(&cue, reply(bot, &mut session, stepper.game(), &mut record)?);
        }
        session.into_iter().for_each(Session::finish);
        Ok((stepper.finish(), record))
    }

    fn start(&self, bot: &Bot) -> Result<Session<'_>, SandboxError> {
        bot.script().and_then(|script| self.sandboxes.start(script)).map(|(session, _)| session)
    }
}

fn reply(
    bot: &Bot,
    session: &mut Result<Session, SandboxError>,
    game: &dyn Game,
    record: &mut BotRecord,
) -> Result<Reply, Stop> {
    let game = (game as &dyn Any).downcast_ref().ok_or_else(|| Stop::Fault("a bot plays only tetris".into()))?;
    let input = match session.as_mut().map_err(|trouble| trouble.clone()).and_then(|own| choose(own, game, record)) {
        Ok(picks) => Input::Answer(picks),
        Err(SandboxError::Engine(why)) => return Err(Stop::Fault(why)),
        Err(SandboxError::Bot(forfeit)) => {
            record.error = Some(bot.explain(&forfeit));
            if forfeit.failure != Failure::IllegalMove {
                *session = Err(SandboxError::Bot(forfeit.clone()));
            }
            Input::Failed(forfeit.failure)
        }
    };
    // Bots are limited and not timed, so that no result depends on the machine's speed.
    Ok(Reply { input, latency: Duration::ZERO })
}

fn choose(session: &mut Session, game: &Tetris, record: &mut BotRecord) -> Result<Picks, SandboxError> {
    let said = session.ask(&bot::question(game))?;
    record.moves += 1;
    record.micros += u64::from(said.micros);
    record.slowest_micros = record.slowest_micros.max(said.micros);
    bot::picks(game, &said.answer).map_err(SandboxError::Bot)
}
