//! Choosing the vector instructions at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// The best level that the CPU has, or the one that `WORDLAB_SIMD` names if the CPU has that.
pub(crate) fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let wanted = cfg!(feature = "system").then(|| std::env::var("WORDLAB_SIMD").ok()).flatten();
        let named = levels().into_iter().find(|(name, _)| Some(*name) == wanted.as_deref());
        named.map_or_else(Level::new, |(_, level)| level)
    });
    *LEVEL
}

/// Every level that this CPU can run.
pub(crate) fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let levels = [
        ("baseline", Some(Level::baseline())),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("sse4.2", best.as_sse4_2().map(fearless_simd::Simd::level)),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        ("avx2", best.as_avx2().map(fearless_simd::Simd::level)),
        ("best", Some(best)),
    ];
    levels.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}

/// Asks for the cache line that holds `bytes[index]`, on CPUs that have a safe way to. The index
/// may be past the end.
#[inline(always)]
#[allow(unused_variables)]
pub(crate) fn prefetch(level: Level, bytes: &[u8], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = level.as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn request(sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        request(sse2, bytes.as_ptr().wrapping_add(index).cast());
    }
}
