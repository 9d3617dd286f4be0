//! The operator's tokens, and which of them a request bears.

use sha2::digest::Output;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::GuardSettings;
use crate::http::protocol::route::Access;

const MAX_LENGTH: usize = 256;
/// A shorter token draws a warning.
const SAFE_LENGTH: usize = 16;

/// One of the operator's tokens.
#[derive(Clone, Copy, Hash, PartialEq, Eq)]
pub enum TokenId {
    /// By its index in the list.
    Api(usize),
    Metrics,
}

/// Tokens are compared by their hashes, which takes the same time whatever their length.
type TokenHash = Output<Sha256>;

pub struct Tokens {
    api: Vec<TokenHash>,
    metrics: Vec<TokenHash>,
}

impl Tokens {
    pub fn new(settings: &GuardSettings) -> Result<Self, String> {
        Ok(Self {
            api: read("--api-tokens", "BACCARAT_API_TOKENS", settings.api_tokens.as_deref())?,
            metrics: read(
                "--metrics-token",
                "BACCARAT_METRICS_TOKEN",
                settings.metrics_token.as_deref(),
            )?,
        })
    }

    pub fn api_count(&self) -> usize {
        self.api.len()
    }

    pub fn are_needed_for(&self, access: Access) -> bool {
        match access {
            Access::Open => false,
            Access::Api => !self.api.is_empty(),
            Access::Metrics => !self.api.is_empty() || !self.metrics.is_empty(),
        }
    }

    /// The token that `text` is, if that gives this access.
    pub fn find(&self, text: &str, access: Access) -> Option<TokenId> {
        let given = Sha256::digest(text);
        let api = index(&self.api, &given).map(TokenId::Api);
        match access {
            Access::Open | Access::Api => api,
            Access::Metrics => index(&self.metrics, &given).map(|_| TokenId::Metrics).or(api),
        }
    }
}

/// Every token is compared, whichever matches.
fn index(tokens: &[TokenHash], given: &TokenHash) -> Option<usize> {
    let matches = tokens.iter().map(|known| bool::from(known[..].ct_eq(&given[..])));
    matches.enumerate().fold(None, |found, (index, is_it)| is_it.then_some(index).or(found))
}

/// Blank is no tokens. A blank entry in a list is refused: it is a token that someone forgot to set.
fn read(flag: &str, variable: &str, list: Option<&str>) -> Result<Vec<TokenHash>, String> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let texts: Vec<&str> = list.trim().split_terminator(',').map(str::trim).collect();
    let is_plain = |text: &str| {
        (1..=MAX_LENGTH).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
    };
    let tokens = texts.iter().map(|text| is_plain(text).then(|| Sha256::digest(text)));
    let tokens = tokens.collect::<Option<_>>().ok_or_else(|| {
        format!("invalid value for '{flag} <{variable}>': each token is 1 to {MAX_LENGTH} visible ASCII characters")
    })?;
    if texts.is_empty() {
        tracing::warn!("{variable} is set but empty, so it guards nothing");
    }
    if texts.iter().any(|text| text.len() < SAFE_LENGTH) {
        tracing::warn!(
            "{variable} has a token of under {SAFE_LENGTH} characters, which could be guessed"
        );
    }
    Ok(tokens)
}
