use crate::store::StoreError;

/// Why a document could not be read or written, whatever the change that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("no such document")]
    NotFound,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("a document has format {0}, which is newer than this release")]
    NewerFormat(u32),
    #[error("an idempotency key came with another request")]
    KeyReused,
    #[error("a document is damaged")]
    Damaged,
    #[error("a request waited too long for room in its caller's share")]
    Busy,
    #[error("a request waited too long for other writes to its document")]
    Contended,
    #[error("no randomness: {0}")]
    Randomness(#[from] getrandom::Error),
}
