//! The matches that are worth watching.

use serde::Serialize;

use crate::figures::match_line::MatchLine;
use crate::figures::summary::Summary;

/// A match that is worth watching.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Highlight {
    #[serde(rename = "match")]
    pub match_id: u64,
    /// Why: `closest`, `upset` or `widest` head to head, and otherwise `best`, `worst`, `rival_best` or `typical_last`.
    pub reason: &'static str,
}

/// Chooses a few matches of the ranked players. Ties go to the longer match head to head, and then to the earlier one.
pub(crate) fn choose(summary: &Summary) -> Vec<Highlight> {
    let mut players = summary.ranked();
    if players.len() < summary.setup.seats {
        players = summary.players.iter().collect();
    }
    let place_of = |name: &str| players.iter().position(|player| player.name == name);
    let places: Vec<Option<usize>> = summary.setup.entrants.iter().map(|it| place_of(it.name())).collect();
    let chosen = match summary.setup.seats {
        1 => solo(&summary.matches, &places),
        _ => head_to_head(&summary.matches, &places),
    };
    let mut highlights: Vec<Highlight> = Vec::new();
    for (reason, line) in chosen {
        let is_new = |line: &&MatchLine| highlights.iter().all(|highlight| highlight.match_id != line.id);
        let highlight = line.filter(is_new).map(|line| Highlight {
            match_id: line.id,
            reason,
        });
        highlights.extend(highlight);
    }
    highlights
}

type Chosen<'a> = Vec<(&'static str, Option<&'a MatchLine>)>;

/// `places` has each entrant's place in the standings, if it is ranked.
fn head_to_head<'a>(matches: &'a [MatchLine], places: &[Option<usize>]) -> Chosen<'a> {
    // `appeal` takes the places of the better and the worse player, and the better one's margin.
    let most = |appeal: fn(usize, usize, f64) -> Option<f64>| {
        first_greatest(matches, |line| {
            let [first, second] = [line.scores[0], line.scores[1]];
            let [a, b] = [places[first.player]?, places[second.player]?];
            let margin = if a < b {
                first.merit - second.merit
            } else {
                second.merit - first.merit
            };
            Some((appeal(a.min(b), a.max(b), margin)?, line.ticks))
        })
    };
    vec![
        (
            "closest",
            most(|_, worse, margin| (worse == 1).then_some(-margin.abs())),
        ),
        (
            "upset",
            most(|better, worse, margin| (margin < 0.0).then_some((worse - better) as f64)),
        ),
        (
            "widest",
            most(|better, _, margin| (better == 0 && margin > 0.0).then_some(margin)),
        ),
    ]
}

fn solo<'a>(matches: &'a [MatchLine], places: &[Option<usize>]) -> Chosen<'a> {
    let merit = |line: &MatchLine, place: usize| {
        let score = line.scores[0];
        (places[score.player] == Some(place)).then_some(score.merit)
    };
    let last = places.iter().flatten().copied().max().unwrap_or(0);
    let mut of_last: Vec<&MatchLine> = matches.iter().filter(|line| merit(line, last).is_some()).collect();
    of_last.sort_by(|a, b| a.scores[0].merit.total_cmp(&b.scores[0].merit));
    vec![
        ("best", first_greatest(matches, |line| merit(line, 0))),
        ("worst", first_greatest(matches, |line| Some(-merit(line, 0)?))),
        ("rival_best", first_greatest(matches, |line| merit(line, 1))),
        (
            "typical_last",
            of_last.get(of_last.len() / 2).copied().filter(|_| last > 0),
        ),
    ]
}

fn first_greatest<K: PartialOrd>(matches: &[MatchLine], key: impl Fn(&MatchLine) -> Option<K>) -> Option<&MatchLine> {
    let keyed = matches.iter().filter_map(|line| Some((key(line)?, line)));
    let greatest = keyed.reduce(|best, next| if next.0 > best.0 { next } else { best });
    greatest.map(|(_, line)| line)
}
