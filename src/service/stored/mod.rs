//! The forms in which things are stored.
//!
//! They are types of their own, so that a change to the engine or to a reader cannot change them
//! unseen. A later format only adds to an earlier one, with a default for each new field.

mod cards;
mod chat;
mod session;
mod setup;
pub mod shoe;
mod table;

/// Reads a stored value that may be absent. The outer `None` means that it is there but damaged.
fn read_optional<S, T>(stored: Option<S>, read: impl FnOnce(S) -> Option<T>) -> Option<Option<T>> {
    stored.map_or(Some(None), |stored| read(stored).map(Some))
}

/// The stored twin of a plain enum. Its variants' names are the format, and a variant that it
/// lacks fails to compile.
macro_rules! stored_enum {
    ($stored:ident for $live:ty { $($variant:ident),+ $(,)? }) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(super) enum $stored {
            $($variant),+
        }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                match live {
                    $(<$live>::$variant => Self::$variant),+
                }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                match stored {
                    $($stored::$variant => Self::$variant),+
                }
            }
        }
    };
}
use stored_enum;
