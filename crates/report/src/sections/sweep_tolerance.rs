//! How fast a loop must be: the longest delay at which a player keeps most of its lead over `random`.

use serde::Serialize;
use shotclock_verdict::stats::{Estimate, Interval, mean};
use shotclock_wording::{Message, message, millis, percent};

const KEPT_SHARE: f64 = 0.9;

/// How much delay a player can take. Its lead is its result less that of `random`, both at the shortest delay.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
pub struct Tolerance {
    /// The share of that lead that counts as keeping it.
    pub kept_share: f64,
    /// The longest delay that was tried up to which it keeps that share.
    pub delay_ms: f64,
    /// The next delay that was tried, at which it does not. There is none if it keeps it at every delay.
    pub lost_at_ms: Option<f64>,
    /// The longest delay up to which it is shown to keep it by more than chance.
    pub low_ms: f64,
    /// The longest delay up to which it is not shown to lose it.
    pub high_ms: f64,
}

/// One player's result at one delay.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
#[ts(rename = "CurvePoint")]
pub struct Point {
    pub delay_ms: f64,
    pub result: Interval,
    #[serde(skip)]
    pub(super) by_seed: Vec<f64>,
}

impl Tolerance {
    /// Returns `None` unless the player is shown to beat `random`, whose results at the shortest delay are given.
    pub(super) fn of(results: &[Point], random: &[f64]) -> Option<Self> {
        let lead = |results: &Point| -> Vec<f64> {
            results
                .by_seed
                .iter()
                .zip(random)
                .map(|(own, random)| own - random)
                .collect()
        };
        let (shortest, longer) = results.split_first()?;
        let full_lead = lead(shortest);
        let scale = full_lead.iter().fold(0.0, |most: f64, lead| most.max(lead.abs()));
        if mean(&full_lead, scale)?.interval().low <= 0.0 {
            return None;
        }
        let margin = |results: &Point| {
            let margins = lead(results).into_iter().zip(&full_lead);
            let margins: Vec<f64> = margins.map(|(lead, full)| lead - KEPT_SHARE * full).collect();
            mean(&margins, scale)
        };
        let margins: Vec<Estimate> = longer.iter().map(margin).collect::<Option<_>>()?;
        let last_kept =
            |figure: fn(&Estimate) -> f64| margins.iter().take_while(|margin| figure(margin) >= 0.0).count();
        let kept = last_kept(|margin| margin.value);
        Some(Self {
            kept_share: KEPT_SHARE,
            delay_ms: results[kept].delay_ms,
            lost_at_ms: results.get(kept + 1).map(|next| next.delay_ms),
            low_ms: results[last_kept(|margin| margin.interval().low)].delay_ms,
            high_ms: results[last_kept(|margin| margin.interval().high)].delay_ms,
        })
    }

    pub(super) fn findings(&self, player: &str) -> Vec<Message> {
        let finding = match self.lost_at_ms {
            Some(lost_at_ms) => message!("sweep-keeps-up-to", lost = millis(lost_at_ms)),
            None => message!("sweep-keeps-throughout"),
        };
        let finding = finding
            .with("player", player)
            .with("share", percent(self.kept_share).replace(".0%", "%"))
            .with("delay", millis(self.delay_ms));
        let doubt = (self.low_ms < self.high_ms).then(|| {
            message!(
                "sweep-limit-uncertain",
                player,
                low = millis(self.low_ms),
                high = millis(self.high_ms)
            )
        });
        [finding].into_iter().chain(doubt).collect()
    }
}
