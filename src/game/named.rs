/// The text is the name of none of an enum's variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {}", .expected.join(", "))]
pub struct ParseNameError {
    pub expected: &'static [&'static str],
}

/// Declares an enum with each variant's name in the API, and from that one list writes `ALL`,
/// `name`, `FromStr` and the serialized form. No variant can be missing from any of them.
///
/// A name is taken as `tt`, since utoipa does not read a `rename` that was passed as a `literal`.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        pub enum $kind:ident { $($(#[$doc:meta])* $variant:ident = $name:tt,)+ }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        $(#[$attribute])*
        pub enum $kind {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)+
        }

        impl $kind {
            /// Every variant, in the order declared.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::game::ParseNameError;

            fn from_str(name: &str) -> Result<Self, $crate::game::ParseNameError> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::game::ParseNameError { expected: &[$($name),+] }),
                }
            }
        }
    };
}

pub(crate) use named_enum;

#[cfg(test)]
mod tests {
    use serde_json::json;
    use utoipa::PartialSchema;

    use crate::game::Winner;

    #[test]
    fn answers_the_schema_and_the_parser_have_the_same_names() {
        let names = json!(["player", "banker", "tie"]);
        assert_eq!([&json!(Winner::ALL), &json!(Winner::schema())["enum"]], [&names; 2]);
        assert_eq!(Winner::ALL.map(|winner| winner.name().parse()), Winner::ALL.map(Ok));
        let error = "Tie".parse::<Winner>().unwrap_err();
        assert_eq!(error.to_string(), "expected one of player, banker, tie");
    }
}
