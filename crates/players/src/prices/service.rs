//! The service tiers, and the other choices in a request that change a model's price.

use serde::Deserialize;
use serde_json::Value;

/// The most that any provider is known to multiply a price by, for `ultrafast` and for anything else.
const HIGHEST_ULTRAFAST_FACTOR: f64 = 6.0;
const HIGHEST_OTHER_FACTOR: f64 = 2.5;

/// What a request buys, besides the model.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Service {
    tier: Tier,
    /// Whether the model must run in the United States.
    is_us_only: bool,
    /// Whether it uses something that no price list covers, such as a web search.
    has_extras: bool,
}

/// A service tier, which trades price against speed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tier {
    #[default]
    Standard,
    Flex,
    Fast,
    Ultrafast,
    Unknown,
}

/// The factors by which services multiply one model's standard price.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Factors {
    flex: Option<f64>,
    #[serde(alias = "priority")]
    fast: Option<f64>,
    ultrafast: Option<f64>,
    us: Option<f64>,
}

impl Factors {
    pub(super) fn are_valid(&self) -> bool {
        let mut factors = [self.flex, self.fast, self.ultrafast, self.us].into_iter().flatten();
        factors.all(|factor| factor.is_finite() && factor > 0.0)
    }
}

impl Tier {
    /// The tier that the first of these values to name one names.
    fn named_in<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Self> {
        let names = values.into_iter().filter_map(Value::as_str);
        let tiers = names.map(|name| match name.to_lowercase().as_str() {
            "auto" | "default" | "standard" | "standard_only" | "on_demand" | "unspecified" => Self::Standard,
            "flex" => Self::Flex,
            "fast" | "priority" => Self::Fast,
            "ultrafast" => Self::Ultrafast,
            _ => Self::Unknown,
        });
        tiers.reduce(|first, next| if first == Self::Standard { next } else { first })
    }
}

impl Service {
    /// What a player's extra fields ask for.
    pub fn requested(fields: &Value) -> Self {
        let tier = Tier::named_in([&fields["service_tier"], &fields["serviceTier"], &fields["speed"]]);
        let region = fields["inference_geo"].as_str();
        let has_other_region = region.is_some_and(|region| !["us", "global"].contains(&region));
        Self {
            tier: tier.unwrap_or_default(),
            is_us_only: region == Some("us"),
            has_extras: has_other_region || fields.get("tools").is_some() || fields.get("plugins").is_some(),
        }
    }

    /// What a reply says was provided. A busy provider falls back to its standard tier, and an account may have
    /// another as its default.
    pub(super) fn as_provided(self, reply: &Value) -> Self {
        let usage = &reply["usage"];
        let tier = Tier::named_in([
            &reply["service_tier"],
            &usage["speed"],
            &reply["usageMetadata"]["serviceTier"],
        ]);
        Self {
            tier: tier.filter(|tier| *tier != Tier::Unknown).unwrap_or(self.tier),
            is_us_only: usage["inference_geo"].as_str().map_or(self.is_us_only, |it| it == "us"),
            ..self
        }
    }

    /// What this multiplies a model's standard price by, if that is known.
    pub(super) fn factor(self, factors: &Factors) -> Option<f64> {
        let for_tier = match self.tier {
            Tier::Standard => 1.0,
            Tier::Flex => factors.flex?,
            Tier::Fast => factors.fast?,
            Tier::Ultrafast => factors.ultrafast?,
            Tier::Unknown => return None,
        };
        let for_region = if self.is_us_only { factors.us? } else { 1.0 };
        (!self.has_extras).then_some(for_tier * for_region)
    }

    /// The most that this is likely to multiply any model's standard price by.
    pub(super) fn highest_factor(self) -> f64 {
        match self.tier {
            Tier::Ultrafast => HIGHEST_ULTRAFAST_FACTOR,
            Tier::Standard | Tier::Flex if !self.is_us_only && !self.has_extras => 1.0,
            _ => HIGHEST_OTHER_FACTOR,
        }
    }
}
