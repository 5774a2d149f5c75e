//! Works out the URL that a player's requests go to, and what sort of place that is.

use std::net::IpAddr;

use regex_lite::Regex;
use reqwest::Url;
use shotclock_core::Result;
use shotclock_core::call::Spec;
use shotclock_wording::{Message, message};

use super::table::{Api, Provider};
use crate::text::{explain_lookalike, find_lookalike};

/// Each customer's resource has a name of its own under one of these, and Microsoft answers for all of them.
const AZURE_DOMAINS: [&str; 3] = [
    ".openai.azure.com",
    ".cognitiveservices.azure.com",
    ".services.ai.azure.com",
];
const PRIVATE_DOMAINS: &[&str] = &[".local", ".lan", ".home", ".internal", ".home.arpa", ".ts.net"];

/// The model that a player's requests are for, and where it is served.
#[derive(Clone)]
pub(crate) struct Target {
    pub provider: &'static Provider,
    pub model: String,
    pub url: Url,
    /// Whether the user says that the server only passes calls on, wherever it is.
    is_gateway: bool,
}

impl Target {
    pub fn of(spec: &Spec) -> Result<Self> {
        let provider = Provider::of(spec)?;
        let model = model_id(spec, provider).map_err(|why| spec.error(why))?;
        let url = spec.text("url").unwrap_or_default();
        // A server would only say that it knows no such model or path, and the cause would be hard to see.
        for (what, text) in [(message!("model-id"), model), (Message::verbatim("`url`"), url)] {
            find_lookalike(text).map_or(Ok(()), |character| Err(spec.error(explain_lookalike(what, character))))?;
        }
        Ok(Self {
            provider,
            model: model.to_owned(),
            url: request_url(base_url(spec, provider)?, provider, model),
            is_gateway: spec.switch("local")? == Some(false),
        })
    }

    /// The scheme, host and port.
    pub fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    pub fn is_own(&self) -> bool {
        is_own(self.provider, &self.url)
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.url)
    }

    pub fn is_local(&self) -> bool {
        self.is_loopback() && !self.is_gateway
    }

    /// Whether it is on neither this machine nor a private network, where a server is most likely the user's own.
    pub fn is_public(&self) -> bool {
        let host = self.url.host_str().unwrap_or_default();
        let is_private = match ip_address(&self.url) {
            Some(IpAddr::V4(address)) => {
                // Virtual private networks use 100.64.0.0/10.
                let is_shared_space = matches!(address.octets(), [100, 64..128, ..]);
                address.is_private() || address.is_link_local() || is_shared_space
            }
            Some(IpAddr::V6(address)) => address.is_unique_local() || address.is_unicast_link_local(),
            None => !host.contains('.') || PRIVATE_DOMAINS.iter().any(|domain| host.ends_with(domain)),
        };
        self.is_gateway || !is_private && !self.is_loopback()
    }

    pub fn is_claude(&self) -> bool {
        let model = self.model.to_lowercase();
        let words = ["claude", "haiku", "sonnet", "opus", "anthropic"];
        !self.provider.is_self_hosted && words.iter().any(|word| model.contains(word))
    }

    /// Whether it is Claude, or GPT-5.6 or later, which are told what to cache and charge for writing it. Other models
    /// cache by themselves, and may reject a mark.
    pub fn caches_by_mark(&self) -> bool {
        let later_gpt = Regex::new(r"(?i)\bgpt-(5\.([6-9]|\d\d)|[6-9])\b").expect("the pattern is valid");
        self.is_claude() || !self.provider.is_self_hosted && later_gpt.is_match(&self.model)
    }
}

fn model_id<'a>(spec: &'a Spec, provider: &Provider) -> Result<&'a str, Message> {
    let missing = message!("model-missing", kind = provider.kind);
    let model = spec.model.as_deref().ok_or(missing)?;
    if !provider.path.contains("{model}") {
        return Ok(model);
    }
    let model = model.strip_prefix("models/").unwrap_or(model);
    let fits_a_path = model
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || "-._@".contains(it));
    fits_a_path.then_some(model).ok_or(message!("model-id-invalid"))
}

/// The player's `url`, or else the provider's own.
pub(crate) fn base_url(spec: &Spec, provider: &Provider) -> Result<Url> {
    match spec.text("url").or(provider.url).map(Url::parse) {
        Some(Ok(url)) if ["http", "https"].contains(&url.scheme()) => Ok(url),
        Some(_) => Err(spec.error(message!("url-invalid"))),
        None => Err(spec.error(message!("url-missing"))),
    }
}

/// Adds the endpoint's path to a base URL.
fn request_url(mut url: Url, provider: &Provider, model: &str) -> Url {
    let base = base_path(&url, provider);
    let mut path = provider.path.replace("{model}", model);
    if provider.api == Api::Gemini && needs_gemini_beta(&base, model) {
        path = path.replacen("/v1/", "/v1beta/", 1);
    }
    let mut base = without_start_of(&path, &base);
    if provider.api == Api::Ollama {
        base = without_start_of("/v1/chat/completions", base);
    }
    url.set_path(&format!("{base}{path}"));
    url
}

/// People paste a whole endpoint, or add a `/v1` that the provider's SDK would add itself.
fn without_start_of<'a>(path: &str, base: &'a str) -> &'a str {
    let segment_ends = path.rmatch_indices('/').map(|(position, _)| position);
    let mut ends = [path.len()].into_iter().chain(segment_ends);
    ends.find_map(|end| base.strip_suffix(&path[..end])).unwrap_or(base)
}

/// The path of a base URL. A bare address gets the provider's usual path, where the server is known to be that provider.
fn base_path(url: &Url, provider: &Provider) -> String {
    let path_of = |url: &Url| url.path().trim_end_matches('/').to_owned();
    let given = path_of(url);
    if !given.is_empty() {
        return given;
    }
    match usual_url(provider) {
        Some(usual) if provider.is_self_hosted || is_own(provider, url) => path_of(&usual),
        Some(_) => given,
        // Only Azure has no usual URL.
        None => "/openai/v1".to_owned(),
    }
}

/// Google serves its `-latest` aliases only under `/v1beta`, where previews also appear first.
fn needs_gemini_beta(base_path: &str, model: &str) -> bool {
    let chosen_version = base_path.split('/').find(|segment| ["v1", "v1beta"].contains(segment));
    let is_early = model
        .split('-')
        .any(|word| ["latest", "preview", "exp"].contains(&word));
    chosen_version.map_or(is_early, |version| version == "v1beta")
}

fn usual_url(provider: &Provider) -> Option<Url> {
    Url::parse(provider.url?).ok()
}

/// Whether `url` is the provider's own server. For a server that users run themselves, any port of this machine is.
pub(crate) fn is_own(provider: &Provider, url: &Url) -> bool {
    if provider.is_self_hosted {
        return is_loopback(url);
    }
    if provider.kind == "azure" {
        let is_azures = |domain: &&str| url.domain().is_some_and(|host| host.ends_with(domain));
        return url.scheme() == "https" && AZURE_DOMAINS.iter().any(is_azures);
    }
    usual_url(provider).is_some_and(|usual| usual.origin() == url.origin())
}

fn is_loopback(url: &Url) -> bool {
    let is_this_machine = |address: IpAddr| address.is_loopback() || address.is_unspecified();
    url.host_str() == Some("localhost") || ip_address(url).is_some_and(is_this_machine)
}

fn ip_address(url: &Url) -> Option<IpAddr> {
    let address: IpAddr = url.host_str()?.trim_matches(['[', ']']).parse().ok()?;
    Some(address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn azures_key_goes_only_to_its_own_domains_over_https() {
        let azure = Provider::of(&"azure:m".parse().unwrap()).unwrap();
        let gets_key = |url: &str| is_own(azure, &url.parse().unwrap());
        assert!(gets_key("https://mine.openai.azure.com/openai/v1"));
        assert!(gets_key("https://mine.services.ai.azure.com"));
        for url in [
            "http://mine.openai.azure.com",
            "https://mine.openai.azure.com.example",
            "https://mine.openai.azure.com@proxy.example",
            "https://proxy.example/.openai.azure.com",
        ] {
            assert!(!gets_key(url), "{url}");
        }
    }
}
