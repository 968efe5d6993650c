//! The system's clock. A browser has no `Instant`, so a moment is the time since some earlier one.

use std::time::Duration;

#[cfg(not(target_family = "wasm"))]
pub fn now() -> Duration {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(target_family = "wasm")]
pub fn now() -> Duration {
    Duration::from_nanos((crate::js::now() * 1e6) as u64)
}
