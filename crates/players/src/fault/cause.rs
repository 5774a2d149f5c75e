//! The table of errors that mean something other than their HTTP status suggests.
//!
//! Providers word a rate limit and an empty account alike, so the table rests on codes. It has a phrase only where a
//! provider sends no code, and only if the phrase can mean nothing else.

use shotclock_core::Failure;

use crate::fault::server_error::ServerError;

/// What an error is really about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// It is about one prompt or one output, so it is the model's failure and play goes on.
    Model(Failure),
    /// The provider wants fewer calls at once.
    Throttled,
    /// The provider is briefly unable to answer.
    Outage,
    /// The account has no money left, or has reached its spend limit.
    Billing,
    /// A quota for the day, or for longer, is used up.
    LongQuota,
    /// One call by itself is over the limit of tokens a minute, so waiting cannot help.
    CallOverRateLimit,
    BadKey,
}

struct Rule {
    cause: Cause,
    codes: &'static [&'static str],
    /// Parts of a code, for providers that put a scope or a quota's name around them.
    code_parts: &'static [&'static str],
    phrases: &'static [&'static str],
}

/// The first rule that fits applies. Everything is in lower case. The numeric codes are Z.ai's and MiniMax's.
const RULES: &[Rule] = &[
    Rule {
        cause: Cause::Model(Failure::Truncated),
        codes: &[],
        code_parts: &[],
        phrases: &[
            "max completion tokens reached before generating",
            "or model output limit was reached",
        ],
    },
    Rule {
        cause: Cause::Model(Failure::Unparsable),
        codes: &["json_validate_failed", "output_parse_failed", "tool_use_failed"],
        code_parts: &[],
        phrases: &[],
    },
    Rule {
        cause: Cause::Model(Failure::Refused),
        codes: &[
            "content_filter",
            "responsibleaipolicyviolation",
            "refusal",
            "cyber_policy",
            "bio_policy",
            "data_inspection_failed",
            "safety_check_failed",
            "1301",
        ],
        code_parts: &["content_policy_violation"],
        phrases: &[
            "content exists risk",
            "output blocked by content filtering policy",
            "flagged as potentially violating our usage policy",
            "your input was flagged",
            "content violates usage guidelines",
        ],
    },
    // OpenRouter reserves credit for each call in flight, and sends this 402 until some of them end.
    Rule {
        cause: Cause::Throttled,
        codes: &["in_flight_budget_exhausted"],
        code_parts: &[],
        phrases: &[],
    },
    Rule {
        cause: Cause::Billing,
        codes: &[
            "credit_balance_exhausted",
            "billing_error",
            "billing_not_active",
            "billing_hard_limit_reached",
            "payment_required",
            "exceeded_current_quota_error",
            "budget_exceeded",
            "arrearage",
            "1008",
            "1113",
        ],
        code_parts: &[
            "insufficient_quota",
            "usage_limit_exceeded",
            "spend_limit_exceeded",
            "spend_limit_reached",
        ],
        phrases: &[
            "credit balance is too low",
            "used all available credits",
            "prepayment credits are depleted",
        ],
    },
    Rule {
        cause: Cause::LongQuota,
        codes: &["1304", "1308", "1309", "1310", "2056"],
        code_parts: &["perday"],
        phrases: &[
            "per day limit exceeded",
            "free-models-per-day",
            "per day (tpd)",
            "per day (rpd)",
        ],
    },
    Rule {
        cause: Cause::CallOverRateLimit,
        codes: &[],
        code_parts: &[],
        phrases: &["request too large for"],
    },
    Rule {
        cause: Cause::BadKey,
        codes: &["api_key_invalid", "invalid_api_key", "authentication_error"],
        code_parts: &[],
        phrases: &["incorrect api key"],
    },
];

/// These codes decide only when no status does, which is for an error inside a 200.
const WITHOUT_STATUS: &[Rule] = &[
    Rule {
        cause: Cause::Throttled,
        codes: &[],
        code_parts: &["rate_limit", "overloaded"],
        phrases: &[],
    },
    Rule {
        cause: Cause::Outage,
        codes: &["server", "server_error", "api_error", "timeout", "provider_unavailable"],
        code_parts: &[],
        phrases: &[],
    },
];

/// Says what an error is about, by the table or else by its status. `None` means that neither says.
pub(crate) fn cause_of(error: &ServerError) -> Option<Cause> {
    let message = error.message.to_lowercase();
    let first_fit = |rules: &[Rule]| {
        rules
            .iter()
            .find(|rule| rule.fits(error, &message))
            .map(|rule| rule.cause)
    };
    first_fit(RULES).or_else(|| match error.status {
        None => first_fit(WITHOUT_STATUS),
        Some(401 | 403) => Some(Cause::BadKey),
        Some(402) => Some(Cause::Billing),
        // Groq sends 498 when its flex tier is full.
        Some(429 | 498 | 529) => Some(Cause::Throttled),
        // A 500 is left open, because local servers also send it for a request that they can never serve.
        Some(408 | 409 | 499 | 502..) => Some(Cause::Outage),
        Some(_) => None,
    })
}

impl Rule {
    fn fits(&self, error: &ServerError, message: &str) -> bool {
        let is_listed = |code: &String| {
            self.codes.contains(&code.as_str()) || self.code_parts.iter().any(|part| code.contains(part))
        };
        // A host's word about the model holds through a gateway. Its word about an account is about the gateway's.
        let is_about_model = matches!(self.cause, Cause::Model(_));
        let words_apply = is_about_model || error.host_codes.is_empty();
        error.codes.iter().any(is_listed)
            || is_about_model && error.host_codes.iter().any(is_listed)
            || words_apply && self.phrases.iter().any(|phrase| message.contains(phrase))
    }
}
