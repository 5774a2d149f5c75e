//! A part of a run's seeds, for one machine to play.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use shotclock_wording::{Message, message};

const MAX_SHARDS: u64 = 10_000;

/// Every `count`th seed, starting with the `index`th.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Shard {
    /// Which part this is, counting from 1.
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn part_of(self, whole: u64) -> u64 {
        whole / self.count + u64::from(self.index <= whole % self.count)
    }

    pub(crate) fn is_valid(self) -> bool {
        self.count <= MAX_SHARDS && (1..=self.count).contains(&self.index)
    }
}

impl FromStr for Shard {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self {
                index: index.trim().parse().ok()?,
                count: count.trim().parse().ok()?,
            })
        };
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.is_valid());
        shard.ok_or_else(|| message!("shard-invalid", text, max_shards = MAX_SHARDS.to_string()))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
