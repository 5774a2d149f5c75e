//! An estimate in sentences.

use std::fmt;
use std::time::Duration;

use shotclock_calls::explain_price;
use shotclock_verdict::describe_cases;
use shotclock_wording::{Language, Message, dollars, message, one_line};

use crate::estimate::{Estimate, PlayerEstimate};

impl Estimate {
    /// Writes the estimate, with a line for each player.
    pub fn in_language(&self, language: Language) -> String {
        self.worded(|line| line.in_language(language))
    }

    pub fn worded(&self, word: impl Fn(Message) -> String) -> String {
        let line = |indent: &str, line: Message| format!("{indent}{}\n", one_line(&word(line)));
        let cases = self.cases.iter().flat_map(describe_cases);
        let opening = cases.chain([self.totals()]).map(|sentence| line("", sentence));
        let players = self.players.iter().map(|player| line("  ", player.sentence()));
        let cap = (!self.players.is_empty()).then(|| line("", self.what_the_cap_buys()));
        let cautions = self.cautions.iter().map(|caution| line("", caution.clone()));
        opening.chain(players).chain(cap).chain(cautions).collect()
    }

    fn seeds(&self) -> Message {
        message!("seeds", count = self.seeds, noun = self.seed_noun)
    }

    fn totals(&self) -> Message {
        let seeds = match self.may_stop_sooner {
            true => message!("estimate-unless-decided", seeds = self.seeds()),
            false => self.seeds(),
        };
        if self.players.is_empty() {
            return message!("estimate-free", seeds);
        }
        let seconds = if self.seconds > 90 {
            self.seconds.next_multiple_of(60)
        } else {
            self.seconds
        };
        let written = humantime::format_duration(Duration::from_secs(seconds)).to_string();
        let minutes = if seconds > 90 { seconds / 60 } else { 0 };
        let time = message!("estimate-time", written, minutes, seconds);
        message!(
            "estimate-totals",
            seeds,
            calls = calls(self.calls),
            cost = cost(self.cost_usd),
            time
        )
    }

    fn what_the_cap_buys(&self) -> Message {
        let is_priced = self.is_capped_in_dollars;
        let mut dollars = cost(Some(self.max_cost));
        if self.spent_usd > 0.0 {
            dollars = message!(
                "estimate-cap-part-spent",
                cap = dollars,
                spent = cost(Some(self.spent_usd))
            );
        }
        let caps = [is_priced.then_some(dollars), self.max_calls.map(calls)];
        let both = |first, last| message!("list-and-last", first, last);
        let Some(caps) = caps.into_iter().flatten().reduce(both) else {
            return message!("estimate-no-cap");
        };
        let cap = message!(
            "estimate-cap",
            caps,
            affordable = self.affordable_seeds,
            seeds = self.seeds()
        );
        if is_priced {
            message!("estimate-cap-and-reasoning", cap)
        } else {
            cap
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_language(Language::English))
    }
}

impl PlayerEstimate {
    fn sentence(&self) -> Message {
        let [if_weak, if_strong] = self.calls_range;
        let most = calls(if_weak.max(if_strong));
        let calls = match if_weak == if_strong {
            true => most,
            false => message!("estimate-calls-range", fewest = if_weak.min(if_strong), most),
        };
        let sentence = message!("estimate-player", name = &self.name, calls, cost = cost(self.cost_usd));
        match &self.price {
            Some(quote) => message!("list-next", first = sentence, next = explain_price(quote)),
            None => sentence,
        }
    }
}

fn calls(count: u64) -> Message {
    message!("estimate-calls", count)
}

fn cost(usd: Option<f64>) -> Message {
    match usd {
        None => message!("estimate-cost-unknown"),
        Some(usd) if usd > 0.0 && usd < 0.0001 => message!("estimate-cost-tiny"),
        Some(usd) => Message::verbatim(dollars(usd)),
    }
}
