//! Ace-to-five lows of any number of cards. Only the five lowest ranks held matter, and how often
//! each is held matters only where there are fewer. The kernel values one hand of each such class.

use super::{Kind, Source, Ways, times};
use crate::cards::{ACE, Face, WILD_FACE, unsuited_face};
use crate::evaluate::{Layout, Table};
use crate::lanes::{Backend, LANES, Row};

pub struct Lows<'a> {
    source: &'a Source<'a>,
    /// From the ace up. Bugs are aces.
    ranks: [Kind; 13],
    /// By the number of cards in the hand that stands for a class, less one.
    tables: Vec<Table<'a>>,
    counts: &'a mut [u128],
}

impl<'a> Lows<'a> {
    /// Adds each cell of the game's low half to `counts`.
    pub fn count(source: &'a Source, backend: Backend, counts: &'a mut [u128]) {
        let mut ranks: [Kind; 13] = std::array::from_fn(|low| {
            source.naturals[(low + ACE) % 13].into_iter().fold(Kind::default(), Kind::and)
        });
        ranks[0] = ranks[0].and(source.bugs);
        let table = |size| Table::new(source.plan, backend, Layout::new(0, [size]));
        let mut lows =
            Lows { source, ranks, tables: (1..=source.size).map(table).collect(), counts };
        for (wilds, ways) in source.wilds.by_count(5, source.drawn) {
            for held in (0..1_u16 << 13).filter(|held| held.count_ones() as usize + wilds <= 5) {
                lows.with(held, wilds, 0, &ways, &mut vec![WILD_FACE; wilds]);
            }
        }
    }

    /// The hands whose lowest ranks are `held`, from rank `low` on.
    fn with(&mut self, held: u16, wilds: usize, low: usize, ways: &Ways, faces: &mut Vec<Face>) {
        let (different, drawn) = (held.count_ones() as usize + wilds, self.source.drawn);
        if held >> low == 0 && different == 5 {
            let rest = self.ranks[low..].iter().copied().fold(Kind::default(), Kind::and);
            return self.tally(faces, times(ways, &rest.by_count(0, drawn)[0].1)[drawn]);
        }
        if low == 13 {
            return self.tally(faces, ways[drawn]);
        }
        let before = faces.len();
        for (count, step) in self.ranks[low].by_count(6 - different.max(1), drawn) {
            if (count > 0) == (held >> low & 1 == 1) {
                faces.resize(before + count, unsuited_face((low + ACE) % 13));
                self.with(held, wilds, low + 1, &times(ways, &step), faces);
            }
        }
        faces.truncate(before);
    }

    fn tally(&mut self, faces: &[Face], ways: u128) {
        if ways > 0 {
            let (plan, table) = (self.source.plan, &mut self.tables[faces.len() - 1]);
            table.cards.iter_mut().zip(faces).for_each(|(row, &face)| *row = Row([face; LANES]));
            table.judge();
            let half = plan.halves() - 1;
            if let Some((category, rank)) =
                plan.read_cell((table.values[0][half].score(0) >> 24) as u8, half)
            {
                self.counts[13 * category + rank] += ways;
            }
        }
    }
}
