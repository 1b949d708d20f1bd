//! AVX2, and SSE4.1 for the processors before it.

use std::arch::x86_64::*;

use super::{Kernel, Row};

#[target_feature(enable = "avx2")]
pub(super) fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
    // This makes the compiler align the stack. Otherwise half of the spilled registers straddle
    // two cache lines, and now and then two pages.
    let aligned = std::mem::MaybeUninit::<Row>::uninit();
    std::hint::black_box(&aligned);
    kernel.run::<Avx2>()
}

#[target_feature(enable = "sse4.1")]
pub(super) fn with_sse41<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Sse41>()
}

lanes!(Avx2: [__m256i; 1], #[inline(always)], |a, b, c| {
    feature: "avx2",
    any: _mm256_testz_si256(a, a) == 0,
    pick: _mm256_blendv_epi8(c, b, a),
    operators: {
        BitAnd bitand: _mm256_and_si256(a, b),
        BitOr bitor: _mm256_or_si256(a, b),
        BitXor bitxor: _mm256_xor_si256(a, b),
        Add add: _mm256_add_epi16(a, b),
        Sub sub: _mm256_sub_epi16(a, b),
    }
    shifts: {
        Shl shl: _mm256_sll_epi16(a, _mm_cvtsi32_si128(b)),
        Shr shr: _mm256_srl_epi16(a, _mm_cvtsi32_si128(b)),
    }
    wide_shifts: {
        shl64: _mm256_sll_epi64(a, _mm_cvtsi32_si128(b)),
        shr64: _mm256_srl_epi64(a, _mm_cvtsi32_si128(b)),
    }
    methods: {
        without: _mm256_andnot_si256(b, a),
        eq: _mm256_cmpeq_epi16(a, b),
        gt: _mm256_cmpgt_epi16(a, b),
        max: _mm256_max_epu16(a, b),
        min: _mm256_min_epu16(a, b),
        mul: _mm256_mullo_epi16(a, b),
        mul_high: _mm256_mulhi_epu16(a, b),
        sub_to_zero: _mm256_subs_epu16(a, b),
        look: _mm256_shuffle_epi8(a, b),
        pack: _mm256_packus_epi16(a, b),
        zip_low: _mm256_unpacklo_epi8(a, b),
        zip_high: _mm256_unpackhi_epi8(a, b),
        add8: _mm256_add_epi8(a, b),
        sub8: _mm256_sub_epi8(a, b),
        eq8: _mm256_cmpeq_epi8(a, b),
        gt8: _mm256_cmpgt_epi8(a, b),
        max8: _mm256_max_epu8(a, b),
        min8: _mm256_min_epu8(a, b),
        add64: _mm256_add_epi64(a, b),
    }
});

lanes!(Sse41: [__m128i; 2], #[inline(always)], |a, b, c| {
    feature: "sse4.1",
    any: _mm_testz_si128(a, a) == 0,
    pick: _mm_blendv_epi8(c, b, a),
    operators: {
        BitAnd bitand: _mm_and_si128(a, b),
        BitOr bitor: _mm_or_si128(a, b),
        BitXor bitxor: _mm_xor_si128(a, b),
        Add add: _mm_add_epi16(a, b),
        Sub sub: _mm_sub_epi16(a, b),
    }
    shifts: {
        Shl shl: _mm_sll_epi16(a, _mm_cvtsi32_si128(b)),
        Shr shr: _mm_srl_epi16(a, _mm_cvtsi32_si128(b)),
    }
    wide_shifts: {
        shl64: _mm_sll_epi64(a, _mm_cvtsi32_si128(b)),
        shr64: _mm_srl_epi64(a, _mm_cvtsi32_si128(b)),
    }
    methods: {
        without: _mm_andnot_si128(b, a),
        eq: _mm_cmpeq_epi16(a, b),
        gt: _mm_cmpgt_epi16(a, b),
        max: _mm_max_epu16(a, b),
        min: _mm_min_epu16(a, b),
        mul: _mm_mullo_epi16(a, b),
        mul_high: _mm_mulhi_epu16(a, b),
        sub_to_zero: _mm_subs_epu16(a, b),
        look: _mm_shuffle_epi8(a, b),
        pack: _mm_packus_epi16(a, b),
        zip_low: _mm_unpacklo_epi8(a, b),
        zip_high: _mm_unpackhi_epi8(a, b),
        add8: _mm_add_epi8(a, b),
        sub8: _mm_sub_epi8(a, b),
        eq8: _mm_cmpeq_epi8(a, b),
        gt8: _mm_cmpgt_epi8(a, b),
        max8: _mm_max_epu8(a, b),
        min8: _mm_min_epu8(a, b),
        add64: _mm_add_epi64(a, b),
    }
});
