//! A limit on how fast an address can try tokens.
//!
//! Past the limit a right token must be refused like a wrong one, or the guesser would still learn
//! which it is. A token that has lately worked from the address is let through even so, because
//! the guesser may share that address with everybody behind a proxy.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::net::{IpAddr, Ipv6Addr};
use std::time::{Duration, Instant};

use super::tokens::TokenId;

/// An address has this many guesses at once, and then one in each `INTERVAL`.
const BURST: u32 = 20;
const INTERVAL: Duration = Duration::from_secs(1);
const REMEMBER_FOR: Duration = Duration::from_hours(24);
/// The most entries in each table.
const MAX_ENTRIES: usize = 50_000;
/// The guessers that the table has no room for share this entry.
const OVERFLOW: IpAddr = IpAddr::V6(Ipv6Addr::from_bits(u128::MAX));

#[derive(Default)]
pub struct Guesses {
    guessers: HashMap<IpAddr, Guesser>,
    last_worked: HashMap<(IpAddr, TokenId), Instant>,
}

struct Guesser {
    /// When it will have all its guesses back.
    refilled_at: Instant,
    /// A hash. A program that keeps sending an old token is making only one guess.
    last_guess: u64,
}

impl Guesses {
    /// Whether a right token may be accepted.
    pub fn allow_right(&mut self, client: IpAddr, token: TokenId, now: Instant) -> bool {
        if let Some(worked) = self.last_worked.get_mut(&(client, token)) {
            *worked = now;
            return true;
        }
        let is_allowed = self.has_a_guess_left(self.entry_for(client), now);
        if is_allowed && self.last_worked.len() < MAX_ENTRIES {
            self.last_worked.insert((client, token), now);
        }
        is_allowed
    }

    /// Whether the sender of a wrong token may be told that it is wrong.
    pub fn allow_wrong(&mut self, client: IpAddr, guess: &str, now: Instant) -> bool {
        let (entry, guess) = (self.entry_for(client), self.guessers.hasher().hash_one(guess));
        let guesser = self.guessers.get(&entry);
        if guesser.is_some_and(|guesser| guesser.last_guess == guess) {
            return true;
        }
        let refilled_at = guesser.map_or(now, |guesser| guesser.refilled_at.max(now)) + INTERVAL;
        let is_allowed = self.has_a_guess_left(entry, now);
        if is_allowed {
            self.guessers.insert(entry, Guesser { refilled_at, last_guess: guess });
        }
        is_allowed
    }

    pub fn remove_expired(&mut self, now: Instant) {
        self.guessers.retain(|_, guesser| guesser.refilled_at > now);
        self.last_worked.retain(|_, worked| now.duration_since(*worked) < REMEMBER_FOR);
    }

    fn has_a_guess_left(&self, entry: IpAddr, now: Instant) -> bool {
        let limit = now + INTERVAL * (BURST - 1);
        self.guessers.get(&entry).is_none_or(|guesser| guesser.refilled_at <= limit)
    }

    fn entry_for(&self, client: IpAddr) -> IpAddr {
        let has_room = self.guessers.len() < MAX_ENTRIES || self.guessers.contains_key(&client);
        if has_room { client } else { OVERFLOW }
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    const TOKEN: TokenId = TokenId::Api(0);

    fn address(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    /// How many of 100 different guesses are answered.
    fn answered(guesses: &mut Guesses, client: &str, now: Instant) -> usize {
        (0..100)
            .filter(|guess| {
                guesses.allow_wrong(address(client), &format!("{guess} {client} {now:?}"), now)
            })
            .count()
    }

    #[test]
    fn an_address_has_twenty_guesses_and_then_one_a_second() {
        let (mut guesses, start) = (Guesses::default(), Instant::now());
        let after = |seconds| start + Duration::from_secs(seconds);
        let counts =
            [0, 3, 1000].map(|seconds| answered(&mut guesses, "192.0.2.1", after(seconds)));
        assert_eq!(counts, [20, 3, 20]);
    }

    #[test]
    fn past_the_limit_only_a_token_that_worked_from_there_within_a_day_is_right() {
        let (mut guesses, start, proxy) = (Guesses::default(), Instant::now(), "192.0.2.1");
        assert!(guesses.allow_right(address(proxy), TOKEN, start));
        assert!(guesses.allow_right(address("192.0.2.2"), TokenId::Api(1), start));
        for (hours, is_allowed) in [(23, true), (46, true), (71, false)] {
            let now = start + Duration::from_hours(hours);
            guesses.remove_expired(now);
            answered(&mut guesses, proxy, now);
            assert_eq!(guesses.allow_right(address(proxy), TOKEN, now), is_allowed);
            assert!(!guesses.allow_right(address(proxy), TokenId::Api(1), now));
        }
    }

    #[test]
    fn an_old_token_sent_again_and_again_locks_nobody_out() {
        let (mut guesses, now, proxy) = (Guesses::default(), Instant::now(), address("192.0.2.1"));
        assert!((0..100).all(|_| guesses.allow_wrong(proxy, "old", now)));
        assert!(guesses.allow_right(proxy, TOKEN, now));
    }

    #[test]
    fn guessers_past_the_size_of_the_table_share_one_limit() {
        let (mut guesses, now) = (Guesses::default(), Instant::now());
        let guess = |&n: &u32| guesses.allow_wrong(Ipv4Addr::from(n).into(), &n.to_string(), now);
        assert_eq!((0..51_000).filter(guess).count(), 50_020);
    }
}
