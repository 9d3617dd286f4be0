//! The service under the faults that real hosts have.

mod backup;
mod connections;
mod damage;
mod disk;
mod log;
mod shares;
