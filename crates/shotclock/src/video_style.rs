//! What a video shows beyond its matches' replays.

use shotclock_broadcast::Probabilities;
use shotclock_core::{Channel, PlayerColours, Result};
use shotclock_record::RunFile;
use shotclock_report::Report;
use shotclock_wording::Language;

use crate::look::{fixed_colours, require_font};

/// What all the videos of a run have in common.
pub struct VideoStyle {
    pub language: Language,
    pub colours: PlayerColours,
    /// The name of the run's champion, unless the title is shared. For a model that wrote several bots, these are its bots.
    pub champions: Vec<String>,
}

impl VideoStyle {
    pub fn new(run: &RunFile, language: Language) -> Result<Self> {
        require_font(language)?;
        let report = Report::new(run)?;
        let contenders = report.summary.ranking.contenders.into_iter();
        let champions = contenders.filter(|contender| report.champions == [contender.name.as_str()]);
        Ok(Self {
            language,
            colours: fixed_colours()?,
            champions: champions.flat_map(|champion| champion.players).collect(),
        })
    }
}

/// Reads the probabilities that the players of a match gave to their moves.
pub fn probabilities(run: &RunFile, id: u64) -> Result<Probabilities> {
    let moves = run
        .readings(id)?
        .into_iter()
        .filter(|(key, _)| key.channel == Channel::Move);
    Ok(moves
        .map(|(key, reading)| ((key.seat, key.ask), reading.probabilities))
        .collect())
}
