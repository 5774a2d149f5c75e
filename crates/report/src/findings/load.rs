//! What a run of cases measured of load and lateness, and what it did not.

use shotclock_wording::{Message, figure, message, shortlist};

use crate::figures::summary::Summary;

pub(crate) fn findings(summary: &Summary) -> Vec<Message> {
    let rates = summary.models().filter_map(|model| {
        let rate = figure((model.usage.rate_reached? * 10.0).round() / 10.0);
        Some(message!("load-rate-of", player = &model.name, rate))
    });
    let reached = Some(Vec::from_iter(rates))
        .filter(|rates| !rates.is_empty())
        .map(shortlist);
    let load = reached.map(|reached| match summary.rate {
        Some(rate) => message!("load-measured", rate = figure(rate), reached),
        None => message!("load-not-measured", reached),
    });
    let lateness = (load.is_some() && summary.deadline_ms.is_none()).then(|| message!("load-no-deadline"));
    load.into_iter().chain(lateness).collect()
}
