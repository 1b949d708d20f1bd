//! One 256-bit vector, the same on every processor, and the choice of processor at run time.
//!
//! A lane is a deal. Cards sit in 32 byte lanes; rank masks need 16 bits, so they come as two
//! vectors of 16 word lanes. All `unsafe` in the engine is in this module.
//!
//! Code that is generic over [`Lanes`] must be `#[inline(always)]` and so must any closure in it,
//! or it is compiled without the instruction set and runs many times slower.
#![allow(unsafe_code)]

use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use wildodds_rules::{Result, require};

#[cfg(target_endian = "big")]
compile_error!("the kernel reads a word as its low byte, then its high byte");

/// Deals in a batch. It is fixed so that every back end draws the same random numbers.
pub const LANES: usize = 32;

/// A vector in memory: one byte of each deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Row(pub [u8; LANES]);

/// A vector in memory: one word for each of 16 deals. [`deal_at`] tells which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(32))]
pub struct Words(pub [u16; LANES / 2]);

/// The deal whose word `zip` puts at `index` of vector `side`.
#[inline(always)]
pub const fn deal_at(side: usize, index: usize) -> usize {
    index / 8 * 16 + side * 8 + index % 8
}

/// The reverse: where a deal's word is, with the two vectors end to end. Both swap the same two bits.
#[inline(always)]
pub const fn place_of(deal: usize) -> usize {
    deal_at(deal / 16, deal % 16)
}

/// Adds each deal's weight to the counter of its number. The numbers are checked together, since a
/// check for each would take as many instructions as the adding.
#[inline(always)]
pub fn count_each<V: Lanes, C: AddAssign>(
    counters: &mut [C],
    numbers: &[Words; 2],
    weight: &impl Fn(usize) -> C,
) {
    let (largest, last) =
        (V::load_words(numbers[0]).max(V::load_words(numbers[1])), counters.len().min(1 << 16));
    assert!(last > 0 && !largest.sub_to_zero(V::all((last - 1) as u16)).any());
    for side in 0..2 {
        for index in 0..LANES / 2 {
            // SAFETY: the number is read from a reference, and was checked above. Being volatile only
            // keeps the compiler from taking it out of the vector, which is slower.
            unsafe {
                let number = std::ptr::read_volatile(&numbers[side].0[index]);
                *counters.get_unchecked_mut(number as usize) += weight(deal_at(side, index));
            }
        }
    }
}

/// Operators and unmarked methods work on words; names that end in 8 or 64 on lanes of that width.
/// A comparison gives all ones for true. `look`, `pack` and `zip` stay within each 128-bit half.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<i32, Output = Self>
    + Shr<i32, Output = Self>
{
    fn load(row: Row) -> Self;
    fn row(self) -> Row;
    fn any(self) -> bool;
    /// Bytes of `yes` where this mask is set, and of `no` elsewhere.
    fn pick(self, yes: Self, no: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn eq(self, other: Self) -> Self;
    /// Signed.
    fn gt(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    fn mul_high(self, other: Self) -> Self;
    fn sub_to_zero(self, other: Self) -> Self;
    /// This table's byte at the low nibble of each index, or 0 where the index's top bit is set.
    fn look(self, indices: Self) -> Self;
    /// Two vectors of words below 256, as bytes. It undoes `widen`.
    fn pack(self, other: Self) -> Self;
    fn zip_low(self, other: Self) -> Self;
    fn zip_high(self, other: Self) -> Self;
    fn add8(self, other: Self) -> Self;
    fn sub8(self, other: Self) -> Self;
    fn eq8(self, other: Self) -> Self;
    /// Signed.
    fn gt8(self, other: Self) -> Self;
    fn max8(self, other: Self) -> Self;
    fn min8(self, other: Self) -> Self;
    fn add64(self, other: Self) -> Self;
    fn shl64(self, bits: i32) -> Self;
    fn shr64(self, bits: i32) -> Self;
    /// Runs a closure, which must be `#[inline(always)]`, in a function of its own that keeps the
    /// instruction set. Long code is then compiled once, however many kernels use it.
    fn outlined<T>(work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn load_words(words: Words) -> Self {
        // SAFETY: both are 32 bytes of plain integers.
        Self::load(unsafe { std::mem::transmute::<Words, Row>(words) })
    }
    #[inline(always)]
    fn words(self) -> Words {
        // SAFETY: both are 32 bytes of plain integers.
        unsafe { std::mem::transmute::<Row, Words>(self.row()) }
    }
    #[inline(always)]
    fn all(word: u16) -> Self {
        Self::load_words(Words([word; 16]))
    }
    #[inline(always)]
    fn all8(byte: u8) -> Self {
        Self::load(Row([byte; LANES]))
    }
    #[inline(always)]
    fn zero() -> Self {
        Self::all(0)
    }
    #[inline(always)]
    fn table(bytes: [u8; 16]) -> Self {
        // SAFETY: both are 32 bytes of plain integers.
        Self::load(unsafe { std::mem::transmute::<[[u8; 16]; 2], Row>([bytes; 2]) })
    }
    /// Bytes as words, for one side of the batch.
    #[inline(always)]
    fn widen(self, side: usize) -> Self {
        if side == 0 { self.zip_low(Self::zero()) } else { self.zip_high(Self::zero()) }
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        self.eq(Self::zero())
    }
    #[inline(always)]
    fn exceeds(self, number: usize) -> Self {
        self.gt(Self::all(number as u16))
    }
}

/// Implements [`Lanes`] for an array of registers, given each operation on one register.
macro_rules! lanes {
    (
        $name:ident: [$register:ty; $count:tt], #[$inline:meta], |$a:ident, $b:ident, $c:ident| {
            $(feature: $feature:literal,)?
            any: $any:expr,
            pick: $pick:expr,
            operators: { $($operator:ident $symbol:ident: $operation:expr,)* }
            shifts: { $($shifter:ident $shift:ident: $shifted:expr,)* }
            wide_shifts: { $($wide:ident: $widely:expr,)* }
            methods: { $($method:ident: $result:expr,)* }
        }
    ) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name([$register; $count]);

        $(impl std::ops::$operator for $name {
            type Output = Self;
            #[$inline]
            fn $symbol(self, other: Self) -> Self {
                lanes!(@each self, $count, i, $a, { let $b = other.0[i]; $operation })
            }
        })*
        $(impl std::ops::$shifter<i32> for $name {
            type Output = Self;
            #[$inline]
            fn $shift(self, $b: i32) -> Self {
                lanes!(@each self, $count, i, $a, { $shifted })
            }
        })*
        impl super::Lanes for $name {
            #[inline(always)]
            fn load(row: super::Row) -> Self {
                // SAFETY: both are 32 bytes of plain integers.
                unsafe { std::mem::transmute::<super::Row, Self>(row) }
            }
            #[inline(always)]
            fn row(self) -> super::Row {
                // SAFETY: both are 32 bytes of plain integers.
                unsafe { std::mem::transmute::<Self, super::Row>(self) }
            }
            #[inline(always)]
            #[allow(unused_unsafe)]
            fn outlined<T>(work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])?
                #[inline(never)]
                fn call<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: as in `@one`.
                unsafe { call(work) }
            }
            #[$inline]
            #[allow(unused_unsafe)]
            fn any(self) -> bool {
                let $a = (self | Self([self.0[$count - 1]; $count])).0[0];
                // SAFETY: as in `@one`.
                unsafe { $any }
            }
            #[$inline]
            fn pick(self, yes: Self, no: Self) -> Self {
                lanes!(@each self, $count, i, $a, { let ($b, $c) = (yes.0[i], no.0[i]); $pick })
            }
            $(#[$inline]
            fn $wide(self, $b: i32) -> Self {
                lanes!(@each self, $count, i, $a, { $widely })
            })*
            $(#[$inline]
            fn $method(self, other: Self) -> Self {
                lanes!(@each self, $count, i, $a, { let $b = other.0[i]; $result })
            })*
        }
    };
    // Spelt out, since a loop in each of a kernel's thousands of operations takes minutes to compile.
    (@each $vector:expr, 1, $i:ident, $a:ident, $body:block) => {
        Self([lanes!(@one $vector, 0, $i, $a, $body)])
    };
    (@each $vector:expr, 2, $i:ident, $a:ident, $body:block) => {
        Self([lanes!(@one $vector, 0, $i, $a, $body), lanes!(@one $vector, 1, $i, $a, $body)])
    };
    (@one $vector:expr, $at:literal, $i:ident, $a:ident, $body:block) => {{
        let $i: usize = $at;
        let $a = $vector.0[$i];
        // SAFETY: the type is private, and only `Backend` names it, for a processor
        // that has its instructions. None of them touches memory.
        #[allow(unused_unsafe)]
        let register = unsafe { $body };
        register
    }};
}

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_arch = "wasm32"))]
mod portable;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

/// Work on one batch, written once for every back end. [`kernel!`](crate::kernel) declares most.
pub trait Kernel {
    type Output;
    /// Must be `#[inline(always)]`.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Declares a [`Kernel`] as a function over lanes `V`. Callers pass a [`Backend`] before its arguments.
#[macro_export]
macro_rules! kernel {
    (
        $(#[$doc:meta])*
        $public:vis fn $name:ident<$lanes:ident $(, $other:ident: $bound:path)*>
        ($($argument:ident: $kind:ty),* $(,)?) $(-> $output:ty)? $body:block
    ) => {
        $(#[$doc])*
        $public fn $name<$($other: $bound),*>(backend: $crate::Backend, $($argument: $kind),*) $(-> $output)? {
            struct Arguments<T>(T);
            impl<$($other: $bound),*> $crate::Kernel for Arguments<($($kind,)*)> {
                #[allow(unused_parens)]
                type Output = ($($output)?);
                #[inline(always)]
                fn run<$lanes: $crate::Lanes>(self) -> Self::Output {
                    let ($($argument,)*) = self.0;
                    $body
                }
            }
            backend.run(Arguments(($($argument,)*)))
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Sse41,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "wasm32")]
    Simd128,
    #[cfg(not(target_arch = "wasm32"))]
    Portable,
}

/// An instruction set that this processor has: there is no other way to make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Instructions, &'static str);

impl Backend {
    /// Fastest first.
    pub fn available() -> Vec<Backend> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, "avx2", is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Sse41, "sse4.1", is_x86_feature_detected!("sse4.1")),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, "neon", std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_arch = "wasm32")]
            (Instructions::Simd128, "simd128", true),
            #[cfg(not(target_arch = "wasm32"))]
            (Instructions::Portable, "scalar", true),
        ];
        all.into_iter().filter(|one| one.2).map(|one| Backend(one.0, one.1)).collect()
    }

    pub fn best() -> Backend {
        Self::available()[0]
    }

    pub fn named(name: &str) -> Result<Backend> {
        let found = Self::available().into_iter().find(|one| name == "auto" || name == one.1);
        require!(found.is_some(), "This processor has no back end {name:?}.");
        Ok(found.unwrap_or_else(Self::best))
    }

    pub fn name(self) -> &'static str {
        self.1
    }

    /// Runs a kernel that is worth compiling only for the instruction sets that most users have,
    /// or hands it back.
    #[inline]
    pub fn run_tuned<K: Kernel>(self, kernel: K) -> std::result::Result<K::Output, K> {
        match self.0 {
            // SAFETY: `available` found these instructions on this processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => Ok(unsafe { x86::with_avx2(kernel) }),
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => Ok(unsafe { neon::with_neon(kernel) }),
            #[cfg(target_arch = "wasm32")]
            Instructions::Simd128 => Ok(wasm::with_simd128(kernel)),
            #[cfg(not(target_arch = "wasm32"))]
            _ => Err(kernel),
        }
    }

    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            // SAFETY: `available` found these instructions on this processor.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::with_avx2(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse41 => unsafe { x86::with_sse41(kernel) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => unsafe { neon::with_neon(kernel) },
            #[cfg(target_arch = "wasm32")]
            Instructions::Simd128 => wasm::with_simd128(kernel),
            #[cfg(not(target_arch = "wasm32"))]
            Instructions::Portable => portable::anywhere(kernel),
        }
    }
}

#[cfg(test)]
mod tests;
