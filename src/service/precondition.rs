/// The versions that a write may be applied to.
#[derive(Clone, Debug)]
pub enum Precondition {
    Any,
    OneOf(Vec<u64>),
    NoneOf(Vec<u64>),
}

impl Precondition {
    /// The version of a chat that nobody has written to.
    pub const ABSENT: u64 = 0;

    pub fn allows(&self, version: u64) -> bool {
        match self {
            Self::Any => true,
            Self::OneOf(versions) => versions.contains(&version),
            Self::NoneOf(versions) => !versions.contains(&version),
        }
    }

    pub fn except(self, unwanted: Vec<u64>) -> Self {
        match self {
            _ if unwanted.is_empty() => self,
            Self::Any => Self::NoneOf(unwanted),
            Self::NoneOf(versions) => Self::NoneOf([versions, unwanted].concat()),
            Self::OneOf(mut versions) => {
                versions.retain(|version| !unwanted.contains(version));
                Self::OneOf(versions)
            }
        }
    }
}
