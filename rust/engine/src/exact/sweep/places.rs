//! Ranking the hands on one board.

use wildodds_kernel::Score;

/// Gives each of some scores its place among the distinct ones. There are few of those, so they are
/// found by hashing, and only they are sorted.
pub struct Places {
    /// For each slot of the hash table, its score and its place.
    scores: Box<[Score; SLOTS]>,
    places: Box<[u16; SLOTS]>,
    /// A score, and below it its slot.
    distinct: Vec<u64>,
    of_seat: Box<[u16; SLOTS]>,
    /// The scores that were last sorted. Boards that differ only by suits often give the same.
    sorted: Vec<Score>,
}

/// More than there are two-card hands.
const SLOTS: usize = 1 << 11;
/// No hand scores this: its lead would be a 15.
const FREE: Score = 0x0F00_0000;

impl Places {
    pub fn new() -> Places {
        Places {
            scores: Box::new([FREE; SLOTS]),
            places: Box::new([0; SLOTS]),
            distinct: Vec::new(),
            of_seat: Box::new([0; SLOTS]),
            sorted: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.distinct.len()
    }

    #[inline(always)]
    pub fn of(&self, seat: u16) -> usize {
        self.of_seat[seat as usize % SLOTS] as usize
    }

    /// The top nibble of a place's score.
    #[inline(always)]
    pub fn strength(&self, place: usize) -> usize {
        (self.distinct[place] >> 44) as usize % 16
    }

    #[inline(always)]
    pub fn sort(&mut self, of_seat: &[Score]) {
        if self.sorted == of_seat {
            return;
        }
        of_seat.clone_into(&mut self.sorted);
        let (scores, places) = (&mut *self.scores, &mut *self.places);
        self.distinct.drain(..).for_each(|found| scores[found as usize % SLOTS] = FREE);
        for (slot, &score) in self.of_seat.iter_mut().zip(of_seat) {
            let mut at = (score.wrapping_mul(0x9E37_79B1) >> (32 - SLOTS.ilog2())) as usize;
            while scores[at] != score {
                if scores[at] == FREE {
                    scores[at] = score;
                    self.distinct.push((score as u64) << 16 | at as u64);
                    break;
                }
                at = (at + 1) % SLOTS;
            }
            *slot = at as u16;
        }
        self.distinct.sort_unstable();
        for (place, &found) in self.distinct.iter().enumerate() {
            places[found as usize % SLOTS] = place as u16;
        }
        for slot in &mut self.of_seat[..of_seat.len()] {
            *slot = places[*slot as usize % SLOTS];
        }
    }
}
