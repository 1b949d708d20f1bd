//! NEON, as on Apple silicon.

use std::arch::aarch64::*;

use super::Kernel;

#[target_feature(enable = "neon")]
#[inline(never)]
pub(super) fn with_neon<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

/// Calls an intrinsic on registers of any lane type, and gives its result as bytes.
macro_rules! call {
    ($intrinsic:ident($($argument:expr),*)) => {{
        #[allow(clippy::missing_transmute_annotations, clippy::useless_transmute)]
        let bytes: uint8x16_t = std::mem::transmute($intrinsic($(std::mem::transmute($argument)),*));
        bytes
    }};
}

lanes!(Neon: [uint8x16_t; 2], #[inline(always)], |a, b, c| {
    feature: "neon",
    any: vmaxvq_u32(vreinterpretq_u32_u8(a)) != 0,
    pick: vbslq_u8(a, b, c),
    operators: {
        BitAnd bitand: vandq_u8(a, b),
        BitOr bitor: vorrq_u8(a, b),
        BitXor bitxor: veorq_u8(a, b),
        Add add: call!(vaddq_u16(a, b)),
        Sub sub: call!(vsubq_u16(a, b)),
    }
    shifts: {
        Shl shl: call!(vshlq_u16(a, vdupq_n_s16(b as i16))),
        Shr shr: call!(vshlq_u16(a, vdupq_n_s16(-b as i16))),
    }
    wide_shifts: {
        shl64: call!(vshlq_u64(a, vdupq_n_s64(b as i64))),
        shr64: call!(vshlq_u64(a, vdupq_n_s64(-b as i64))),
    }
    methods: {
        without: vbicq_u8(a, b),
        eq: call!(vceqq_u16(a, b)),
        gt: call!(vcgtq_s16(a, b)),
        max: call!(vmaxq_u16(a, b)),
        min: call!(vminq_u16(a, b)),
        mul: call!(vmulq_u16(a, b)),
        mul_high: {
            let (a, b) = (vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b));
            call!(vuzp2q_u16(vmull_u16(vget_low_u16(a), vget_low_u16(b)), vmull_high_u16(a, b)))
        },
        sub_to_zero: call!(vqsubq_u16(a, b)),
        look: vqtbl1q_u8(a, vandq_u8(b, vdupq_n_u8(0x8F))),
        pack: vuzp1q_u8(a, b),
        zip_low: vzip1q_u8(a, b),
        zip_high: vzip2q_u8(a, b),
        add8: vaddq_u8(a, b),
        sub8: vsubq_u8(a, b),
        eq8: vceqq_u8(a, b),
        gt8: call!(vcgtq_s8(a, b)),
        max8: vmaxq_u8(a, b),
        min8: vminq_u8(a, b),
        add64: call!(vaddq_u64(a, b)),
    }
});
