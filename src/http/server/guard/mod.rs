//! Who is calling, whether they may, and how often.

mod cors;
mod guesses;
mod proxies;
mod settings;
mod tokens;

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tower_http::cors::CorsLayer;

use self::guesses::Guesses;
use self::proxies::TrustedProxies;
pub use self::settings::GuardSettings;
use self::tokens::{TokenId, Tokens};
use crate::http::protocol::caller::bearer_token;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::route::Access;

const SWEEP_EVERY: Duration = Duration::from_secs(10);
/// Addresses are hashed to this many shares of the budget, so that no table of them has to be kept.
const ADDRESS_SHARES: usize = 4096;

pub struct Guard {
    tokens: Tokens,
    proxies: TrustedProxies,
    limiters: Arc<Limiters>,
    hasher: RandomState,
    pub(super) cors: Option<CorsLayer>,
}

struct Limiters {
    rates: Option<DefaultKeyedRateLimiter<RateKey>>,
    guesses: Mutex<Guesses>,
}

/// Whose rate a request counts against.
#[derive(Clone, Copy, Hash, PartialEq, Eq)]
enum RateKey {
    /// An API token, by its index in the list.
    Token(usize),
    Address(IpAddr),
    /// `/metrics` is counted apart, so that it can be read while the API is flooded.
    Scraper(IpAddr),
}

/// A caller that the guard has let through.
pub struct Admitted {
    /// Its share of the budget, below [`Guard::caller_count`].
    pub number: usize,
    pub has_token: bool,
}

impl Guard {
    pub fn new(settings: &GuardSettings) -> Result<Self, String> {
        let quota = NonZeroU32::new(settings.rate_limit).map(Quota::per_second);
        let limiters =
            Arc::new(Limiters { rates: quota.map(RateLimiter::keyed), guesses: Mutex::default() });
        tokio::spawn(sweep(Arc::downgrade(&limiters)));
        Ok(Self {
            tokens: Tokens::new(settings)?,
            proxies: settings.trusted_proxies.clone().unwrap_or_default(),
            limiters,
            hasher: RandomState::new(),
            cors: cors::layer(&settings.cors_origins),
        })
    }

    /// Whether the API needs a token.
    pub fn has_tokens(&self) -> bool {
        self.tokens.are_needed_for(Access::Api)
    }

    pub(super) fn caller_count(&self) -> usize {
        ADDRESS_SHARES + self.tokens.api_count()
    }

    pub(super) fn admit(
        &self,
        headers: &HeaderMap,
        access: Access,
        peer: IpAddr,
        now: Instant,
    ) -> Result<Admitted, Problem> {
        let client = network(self.proxies.client(peer, headers));
        let needs_token = self.tokens.are_needed_for(access);
        let token = if needs_token { self.identify(headers, access, client, now)? } else { None };
        let is_authorized = token.is_some() || !needs_token;
        let key = match (access, token) {
            (Access::Api, Some(TokenId::Api(index))) => RateKey::Token(index),
            (Access::Metrics, _) if is_authorized => RateKey::Scraper(client),
            // Without a valid token a request counts by address, and uses up no token's rate.
            _ => RateKey::Address(client),
        };
        let rates = self.limiters.rates.as_ref().filter(|_| access != Access::Open);
        if rates.is_some_and(|rates| rates.check_key(&key).is_err()) {
            let detail = "Too many requests. Try again in a second.";
            return Err(Problem::new(Code::RateLimited, detail));
        }
        if !is_authorized {
            let detail = "This service needs a token: send it as Authorization: Bearer.";
            return Err(Problem::new(Code::Unauthorized, detail));
        }
        let number = match key {
            RateKey::Token(index) => ADDRESS_SHARES + index,
            _ => self.hasher.hash_one(client) as usize % ADDRESS_SHARES,
        };
        Ok(Admitted { number, has_token: token.is_some() })
    }

    /// The right token that a request bears, unless its address has tried too many wrong ones.
    fn identify(
        &self,
        headers: &HeaderMap,
        access: Access,
        client: IpAddr,
        now: Instant,
    ) -> Result<Option<TokenId>, Problem> {
        let Some(given) = bearer_token(headers) else { return Ok(None) };
        let token = self.tokens.find(given, access);
        let is_allowed = match token {
            Some(token) => self.limiters.guesses().allow_right(client, token, now),
            None => self.limiters.guesses().allow_wrong(client, given, now),
        };
        let detail = "Too many wrong tokens have come from this address. Try again in a second.";
        is_allowed.then_some(token).ok_or_else(|| Problem::new(Code::RateLimited, detail))
    }
}

/// One IPv6 host can send from every address in its /64, so every limit counts those as one.
fn network(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

impl Limiters {
    /// Nothing that is done under this lock can leave its data half changed.
    fn guesses(&self) -> MutexGuard<'_, Guesses> {
        self.guesses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn sweep(limiters: Weak<Limiters>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        let Some(limiters) = limiters.upgrade() else { return };
        if let Some(rates) = &limiters.rates {
            rates.retain_recent();
            rates.shrink_to_fit();
        }
        limiters.guesses().remove_expired(Instant::now());
    }
}
