//! The kinds of board, and each hand's score on them.
//!
//! Suits matter only to flushes. Boards fall into *sections* by how many cards of each suit a hand
//! would need for one. Within a section, a suit that cannot flush is forgotten, on the board and in
//! the hands, and what is then alike is valued once. A flop's 1,176 turns and rivers are some 300
//! kinds, and on most of them all the hands of two ranks are one.

use std::ops::Range;

use rustc_hash::FxHashMap;
use wildodds_kernel::{Backend, Face, LANES, Score};
use wildodds_rules::{Card, KINDS};

use crate::exact::{Boards, NOTHING, Pick, Stock, seated};
use crate::table::Spot;

/// Rows are padded to a multiple of this.
pub const WIDE: usize = 8;
/// A need that no hand meets.
const NEVER: u8 = 3;
/// Cards, and `NOTHING`.
const SORTS: usize = KINDS + 1;

/// For each suit, the cards of it that a hand needs for a flush.
type HandNeeds = [u8; 4];

/// The suit bits in which these cards of each suit meet the needs.
fn meeting(held: u32, needs: HandNeeds) -> u8 {
    let held = held.to_le_bytes();
    (0..4).map(|suit| ((held[suit] >= needs[suit]) as u8) << (4 + suit)).sum()
}

pub struct Section {
    /// Cards that are alike on every board are of one sort, which goes by the first of them.
    pub sort_of: [Card; SORTS],
    sorts_left: Stock,
    /// How many kinds of board there are, and that with the padding.
    pub kinds: usize,
    pub width: usize,
    /// For each kind, the sorts of one such board, with `NOTHING` for a card that is not to come.
    pub sorts: Vec<[Card; 2]>,
    /// For two sorts, the kind of their board, or `width` if it is in another section.
    kind_of: Vec<[u16; SORTS]>,
    /// For each sort, those that it shares a board of this section with, as bits.
    partners: [u64; SORTS],
    /// For each seat and each of its hands, its row of `scores`.
    pub rows: Vec<Vec<usize>>,
    pub rows_of_seats: Vec<Range<usize>>,
    pub scores: Vec<Score>,
}

impl Section {
    /// With `apart`, every board is a kind of its own, and every card a sort.
    pub fn all(spot: &Spot, seats: &[&[Pick]], apart: bool, backend: Backend) -> Vec<Section> {
        let (plan, slots) = (&spot.plan, Boards::to_come(spot).slots);
        let face = |card: Card| plan.faces.get(card.index()).copied().unwrap_or_default();
        let known = spot.known[spot.layout.board.clone()].iter().flatten();
        let known: u32 = known.map(|&card| face(card).suit_bytes()).sum();
        let mut most_held = [0; 4];
        for pick in seats.iter().copied().flatten() {
            let held =
                (face(pick.cards[0]).suit_bytes() + face(pick.cards[1]).suit_bytes()).to_le_bytes();
            most_held = std::array::from_fn(|suit| held[suit].max(most_held[suit]));
        }
        // Where suits matter in other ways too, none is forgotten.
        let played =
            if plan.suits_only_flush() { plan.scorings[0].share.cards_played as u8 } else { 0 };
        let needs = |shared: u32| -> HandNeeds {
            let needs = shared.to_le_bytes().map(|held| played.saturating_sub(held));
            std::array::from_fn(
                |suit| if needs[suit] > most_held[suit] { NEVER } else { needs[suit] },
            )
        };
        let possible = |needs: HandNeeds| meeting(0x0202_0202, needs);

        let ever = possible(needs(known + slots.len() as u32 * 0x0101_0101));
        let (mut first_with, mut sorts_left) = ([NOTHING; 256], Stock([0; 64]));
        let mut sort_of = [NOTHING; SORTS];
        sorts_left.0[NOTHING] = 1;
        for card in Card::all().filter(|&card| spot.deck[card] > 0) {
            let first = &mut first_with[face(card).forgetting(ever).index()];
            *first = if apart { card } else { card.min(*first) };
            sort_of[card] = *first;
            sorts_left.take(*first, -i32::from(spot.deck[card]));
        }
        let sorts: Vec<Card> = Card::all().filter(|&sort| sorts_left.copies(sort) > 0).collect();

        let (mut sections, mut kinds) = (Vec::<(HandNeeds, Section)>::new(), FxHashMap::default());
        kinds.reserve(sorts.len().pow(slots.len() as u32).min(800) / 2 + sorts.len());
        // For a board's cards of each suit: its section, and the suits that can flush there.
        let mut by_suits = FxHashMap::default();
        for (at, &a) in if slots.is_empty() { &[NOTHING] } else { &sorts[..] }.iter().enumerate() {
            for &b in if slots.len() < 2 { &[NOTHING] } else { &sorts[at..] } {
                if a == b && a != NOTHING && sorts_left.copies(a) < 2 {
                    continue;
                }
                let faces = [a, b].map(|sort| face(sort).forgetting(ever));
                let suits = known + faces[0].suit_bytes() + faces[1].suit_bytes();
                let (place, kept) = *by_suits.entry(suits).or_insert_with(|| {
                    let needs = needs(suits);
                    let place = sections.iter().position(|found| found.0 == needs);
                    let place = place.unwrap_or_else(|| {
                        sections.push((needs, Section::empty(sort_of, sorts_left)));
                        sections.len() - 1
                    });
                    (place, possible(needs))
                });
                let section = &mut sections[place].1;
                let [x, y] =
                    if apart { [a.0, b.0] } else { faces.map(|face| face.forgetting(kept).0) };
                let key = (place as u32) << 16 | (x.min(y) as u32) << 8 | x.max(y) as u32;
                let kind = *kinds.entry(key).or_insert_with(|| {
                    section.sorts.push([a, b]);
                    section.sorts.len() as u16 - 1
                });
                for (one, other) in [(a.index(), b.index()), (b.index(), a.index())] {
                    section.kind_of[one][other] = kind;
                    section.partners[one] |= 1 << other;
                }
            }
        }
        let valued = |(needs, mut section): (HandNeeds, Section)| {
            let hands = section.seat(seats, |pick| {
                let faces = pick.cards.map(face);
                faces.map(|face| {
                    face.forgetting(meeting(faces[0].suit_bytes() + faces[1].suit_bytes(), needs))
                })
            });
            section.value(spot, backend, &slots, &hands, |sort| {
                face(sort).forgetting(possible(needs))
            });
            section
        };
        sections.into_iter().map(valued).collect()
    }

    fn empty(sort_of: [Card; SORTS], sorts_left: Stock) -> Section {
        Section {
            sort_of,
            sorts_left,
            kinds: 0,
            width: 0,
            sorts: Vec::new(),
            kind_of: vec![[0; SORTS]; SORTS],
            partners: [0; SORTS],
            rows: Vec::new(),
            rows_of_seats: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// Gives a row to each of a seat's hands that differ here. Returns the faces of each row.
    fn seat(&mut self, seats: &[&[Pick]], faces_of: impl Fn(&Pick) -> [Face; 2]) -> Vec<[Face; 2]> {
        let (mut hands, mut rows) = (Vec::new(), FxHashMap::default());
        for picks in seats {
            let first = hands.len();
            rows.clear();
            rows.reserve(picks.len().min(400));
            let row = |pick: &Pick| {
                let [a, b] = faces_of(pick);
                let key = u16::from_be_bytes([a.min(b).0, a.max(b).0]);
                *rows.entry(key).or_insert_with(|| {
                    hands.push([a, b]);
                    hands.len() - 1
                })
            };
            self.rows.push(picks.iter().map(row).collect());
            self.rows_of_seats.push(first..hands.len());
        }
        hands
    }

    fn value(
        &mut self,
        spot: &Spot,
        backend: Backend,
        slots: &[usize],
        hands: &[[Face; 2]],
        face: impl Fn(Card) -> Face,
    ) {
        self.kinds = self.sorts.len();
        self.width = self.kinds.next_multiple_of(WIDE);
        self.scores = vec![0; hands.len() * self.width];
        let mut table = seated(spot, backend, hands);
        for (batch, boards) in self.sorts.chunks(LANES).enumerate() {
            for (lane, sorts) in boards.iter().enumerate() {
                for (&slot, &sort) in slots.iter().zip(sorts) {
                    table.cards[slot].set(lane, face(sort));
                }
            }
            table.judge();
            for (row, values) in self.scores.chunks_mut(self.width).zip(&table.values[0]) {
                values.write(
                    table.backend,
                    &mut row[batch * LANES..][..boards.len().next_multiple_of(WIDE)],
                );
            }
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Score] {
        &self.scores[row * self.width..][..self.width]
    }

    /// The kind of the board of two cards, or `width` if they are none of this section's.
    #[inline(always)]
    pub fn kind_of(&self, a: Card, b: Card) -> usize {
        let is_board = a != NOTHING && b != NOTHING && self.partners[a] >> b.0 & 1 == 1;
        if is_board { self.kind_of[a.index()][b] as usize } else { self.width }
    }

    /// Each sort that shares a board with this one, and the kind of that board.
    fn boards_with(&self, sort: Card) -> impl Iterator<Item = (Card, usize)> {
        let (mut partners, kinds) = (self.partners[sort], &self.kind_of[sort.index()]);
        std::iter::from_fn(move || {
            let other = (partners != 0).then(|| partners.trailing_zeros() as usize)?;
            partners &= partners - 1;
            Some((Card::at(other), kinds[other] as usize))
        })
    }
}

/// How many boards there are of each kind, from the cards that are left.
pub struct BoardCounts {
    left: Stock,
    width: usize,
    /// With a spare at the end.
    pub boards: Vec<i32>,
    /// For each sort, how many of each kind would go with one card of it; and where that starts.
    taken: Vec<i32>,
    starts: [u32; SORTS],
}

impl BoardCounts {
    pub fn new(section: &Section) -> BoardCounts {
        let (left, width) = (section.sorts_left, section.width);
        // Whatever is on no board here shares the first row, which stays empty.
        let (mut boards, mut taken, mut starts) = (vec![0; width + 1], vec![0; width], [0; SORTS]);
        let sorts = Card::all().chain([NOTHING]).filter(|&sort| section.partners[sort] != 0);
        taken.reserve(sorts.clone().count() * width);
        for sort in sorts {
            let start = taken.len();
            starts[sort] = start as u32;
            taken.resize(start + width, 0);
            for (other, kind) in section.boards_with(sort) {
                let twice = (other == sort && sort != NOTHING) as i32;
                if sort != NOTHING {
                    taken[start + kind] += left.copies(other) - twice;
                }
                if sort <= other {
                    boards[kind] += (left.copies(sort) * (left.copies(other) - twice)) >> twice;
                }
            }
        }
        BoardCounts { left, width, boards, taken, starts }
    }

    #[inline(always)]
    pub fn taken_by(&self, sort: Card) -> &[i32] {
        &self.taken[self.starts[sort] as usize..][..self.width]
    }

    /// Takes a card out, or with -1, puts it back.
    pub fn take(&mut self, section: &Section, card: Card, copies: i32) {
        let sort = section.sort_of[card];
        // What goes with a card is counted among the cards without it, either way.
        self.left.take(sort, copies.max(0));
        for (other, kind) in section.boards_with(sort) {
            self.boards[kind] -= copies * self.left.copies(other);
            if other != NOTHING {
                self.taken[self.starts[other] as usize + kind] -= copies;
            }
        }
        self.left.take(sort, copies.min(0));
    }
}
