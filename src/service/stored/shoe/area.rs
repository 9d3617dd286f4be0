use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The name of an area or a side bet.
///
/// Since format 2, three known side bets are stored without their underscores. A house's own bet
/// may have such a name too, so it is stored with one: the two spellings trade places.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct StoredArea(String);

const TRADED: [[&str; 2]; 3] =
    [["dragon_7", "dragon7"], ["panda_8", "panda8"], ["lucky_6", "lucky6"]];

fn traded(name: &str) -> &str {
    let pair = TRADED.iter().find(|pair| pair.contains(&name));
    pair.and_then(|pair| pair.iter().find(|other| **other != name)).unwrap_or(&name)
}

impl StoredArea {
    pub fn new(name: &str) -> Self {
        Self(traded(name).into())
    }

    pub fn read<T: FromStr>(&self) -> Option<T> {
        traded(&self.0).parse().ok()
    }
}
