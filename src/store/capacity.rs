/// The most that a store holds. Expired records do not count.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub records: u64,
    /// No record grows once the store holds this much.
    pub bytes: u64,
}

impl Capacity {
    /// No record is created once the store holds this much. The last tenth is left for the games
    /// in progress.
    pub(super) fn bytes_for_new_records(self) -> u64 {
        self.bytes - self.bytes / 10
    }
}
