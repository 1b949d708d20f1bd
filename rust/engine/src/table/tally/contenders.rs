//! The mask of the seats that can take each share.
//!
//! A seat that is out of a share meets the showdown with no hand, as one that fails a qualifier does,
//! so one rule serves both. What it held is still counted among its categories.

use wildodds_kernel::{Row, Table, Values, kernel};

/// Until a choice takes a seat out, it is empty and costs nothing.
#[derive(Default)]
pub(crate) struct Contenders {
    /// For each share and seat: all ones in the lanes where the seat is out.
    out: Vec<Vec<Row>>,
    values: Vec<Vec<Values>>,
}

impl Contenders {
    /// Takes a seat out of a share, in the lanes that are all ones, until the next deal.
    pub fn exclude(&mut self, table: &Table, share: usize, seat: usize, lanes: Row) {
        if self.out.is_empty() {
            self.out = vec![vec![Row::default(); table.layout.hands.len()]; table.values.len()];
            self.values.clone_from(&table.values);
        }
        self.out[share][seat].0.iter_mut().zip(lanes.0).for_each(|(out, more)| *out |= more);
    }

    pub fn reset(&mut self) {
        self.out.iter_mut().for_each(|seats| seats.fill(Row::default()));
    }

    /// The judged table's values without those of the seats that are out, if any ever was.
    #[inline]
    pub(super) fn values(&mut self, table: &Table) -> Option<&[Vec<Values>]> {
        (!self.out.is_empty()).then(|| {
            mask(table.backend, &self.out, &table.values, &mut self.values);
            &self.values[..]
        })
    }
}

kernel!(
    fn mask<V>(out: &[Vec<Row>], held: &[Vec<Values>], values: &mut [Vec<Values>]) {
        for share in 0..held.len() {
            for (seat, held) in held[share].iter().enumerate() {
                let out = V::load(out[share][seat]);
                let sides =
                    [held.get(0).unless(out.zip_low(out)), held.get(1).unless(out.zip_high(out))];
                values[share][seat].set(sides);
            }
        }
    }
);
