//! The last cards to be dealt, as a few products of short lists.
//!
//! Suits matter only to flushes. Where just one suit at a time can reach a flush, draws fall into
//! classes: those with enough of one suit, whose other cards need only a rank, and those with
//! enough of none, which are ranks alone. The 1.7 million boards of a hold'em hand are some 40,000
//! such classes.

use wildodds_kernel::{Face, LANES, Pile, Plan, Row, choose, different_draws, each_draw};
use wildodds_rules::limits::MOST_HELD;
use wildodds_rules::{Deck, KINDS, Rank, cards};

/// For each suit, how many more cards could give somebody a flush.
pub type Needs = [usize; 4];

/// Longer lists are split, to stay in the cache.
const LONGEST_LIST: f64 = 30_000.0;
const LONGEST_UNSUITED: f64 = 400_000.0;
/// The most cards outside a suit that a draw with a flush can have, plus one.
const SPARE: usize = 5;

/// Every draw from each of `streamed`, with every draw from `listed`, which fills the lanes.
pub struct Block {
    pub streamed: Vec<(Pile<Face>, usize)>,
    listed: (Pile<Face>, usize),
    /// The list is ranks alone, and leaves out the ways that reach these needs.
    short_of: Option<Needs>,
}

/// Draws in lanes: for each batch, a row for each card and the ways to make each draw.
#[derive(Default)]
pub struct List {
    pub cards: usize,
    pub rows: Vec<Row>,
    pub ways: Vec<[u128; LANES]>,
    pub total: u128,
    len: usize,
}

impl List {
    #[inline]
    fn push(&mut self, faces: &[Face], ways: u128) {
        let (batch, lane) = (self.len / LANES, self.len % LANES);
        if lane == 0 {
            self.rows.resize((batch + 1) * self.cards, Row::default());
            self.ways.push([0; LANES]);
        }
        for (row, &face) in self.rows[batch * self.cards..].iter_mut().zip(faces) {
            row.set(lane, face);
        }
        (self.ways[batch][lane], self.total, self.len) = (ways, self.total + ways, self.len + 1);
    }
}

/// The natural cards left, by rank and suit.
type Grid = [[u16; 4]; 13];

fn grid(plan: &Plan, deck: &Deck) -> Grid {
    let natural = |card: usize| if plan.faces[card].is_wild() { 0 } else { deck[card] };
    std::array::from_fn(|rank| std::array::from_fn(|suit| natural(4 * rank + suit)))
}

fn nonempty(kinds: impl Iterator<Item = (Face, u16)>) -> Pile<Face> {
    kinds.filter(|kind| kind.1 > 0).collect()
}

impl Block {
    /// Blocks for every draw of each of these parts, none with a list too long.
    fn add_product(blocks: &mut Vec<Block>, mut parts: Vec<(Pile<Face>, usize)>) {
        let sizes: Vec<f64> = parts.iter().map(|part| different_draws(&part.0, part.1)).collect();
        if sizes.contains(&0.0) {
            return;
        }
        let longest = (0..parts.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b])).unwrap_or(0);
        let (listed, count) = parts.swap_remove(longest);
        if sizes[longest] <= LONGEST_LIST {
            return blocks.push(Block { streamed: parts, listed: (listed, count), short_of: None });
        }
        let (head, tail) = listed.split_at(listed.len() / 2);
        for taken in 0..=count {
            let halves = [(head.to_vec(), taken), (tail.to_vec(), count - taken)];
            Self::add_product(blocks, parts.iter().cloned().chain(halves).collect());
        }
    }

    /// Every draw of `count` cards from the deck. Without `needs`, no suit may be forgotten.
    pub fn all(plan: &Plan, deck: &Deck, count: usize, needs: Option<Needs>) -> Vec<Block> {
        let kinds = || (0..KINDS).map(|card| (plan.faces[card], deck[card]));
        let copies = |face| kinds().filter(|kind| kind.0 == face).map(|kind| kind.1).sum();
        let wild_faces = [Face::WILD, Face::BUG];
        let wilds = nonempty(wild_faces.into_iter().map(|face| (face, copies(face))));
        let naturals = nonempty(kinds().filter(|kind| !kind.0.is_wild()));
        let mut blocks = Vec::new();
        let Some(needs) = needs.filter(|_| count > 2) else {
            Self::add_product(&mut blocks, vec![([naturals, wilds].concat(), count)]);
            return blocks;
        };
        let grid = grid(plan, deck);
        let by_rank = |suit_bit: u8, copies: &dyn Fn([u16; 4]) -> u16| {
            let face = |rank: Rank| Face(Face::unsuited(rank).0 | suit_bit);
            nonempty(Rank::all().map(|rank| (face(rank), copies(grid[rank]))))
        };
        let ranks = by_rank(0, &|row| row.iter().sum());
        for wild in (0..=count).filter(|&wild| different_draws(&wilds, wild) > 0.0) {
            let (left, drawn) = (count - wild, (wilds.clone(), wild));
            let needs = needs.map(|need| need.saturating_sub(wild));
            let mut sorted = needs;
            sorted.sort();
            if sorted[0] + sorted[1] <= left
                || left >= sorted[0] + SPARE
                || choose(cards::size(deck), left) > u64::MAX as u128
                || different_draws(&ranks, left) > LONGEST_UNSUITED
            {
                Self::add_product(&mut blocks, vec![(naturals.clone(), left), drawn]);
                continue;
            }
            for suit in 0..4 {
                for suited in needs[suit]..=left {
                    let within = (by_rank(16 << suit, &|row| row[suit]), suited);
                    let outside =
                        (by_rank(0, &|row| row.iter().sum::<u16>() - row[suit]), left - suited);
                    Self::add_product(&mut blocks, vec![within, outside, drawn.clone()]);
                }
            }
            if sorted[0] > 0 {
                let listed = (ranks.clone(), left);
                blocks.push(Block { streamed: vec![drawn], listed, short_of: Some(needs) });
            }
        }
        blocks
    }

    /// Roughly the nanoseconds to run it, at this many for each deal.
    pub fn cost(&self, each_deal: f64) -> f64 {
        let listed = different_draws(&self.listed.0, self.listed.1);
        let streamed: f64 =
            self.streamed.iter().map(|part| different_draws(&part.0, part.1)).product();
        500.0 + 25.0 * listed + streamed * (listed / LANES as f64).ceil() * LANES as f64 * each_deal
    }

    pub fn list(&self, plan: &Plan, deck: &Deck) -> List {
        let (pile, cards) = (&self.listed.0, self.listed.1);
        if let Some(needs) = self.short_of {
            return Unsuited::list(&grid(plan, deck), cards, needs);
        }
        let mut list = List { cards, ..List::default() };
        each_draw(pile, cards, &mut Vec::new(), 1, &mut |faces, ways| {
            list.push(faces, ways);
            true
        });
        list
    }
}

/// For each suit, the ways by how many cards are of other suits.
type Outside = [[u64; 4]; SPARE];

/// Lists draws by rank, each with its ways less those that reach a need.
struct Unsuited {
    /// By rank and by how many of it are drawn, less one: the ways in all, and by suit.
    steps: [Vec<(u64, Outside)>; 13],
    /// A draw reaches a suit's need if fewer than this many of its cards are of other suits.
    spare: [usize; 4],
    faces: [Face; MOST_HELD],
    list: List,
}

impl Unsuited {
    fn list(grid: &Grid, cards: usize, needs: Needs) -> List {
        let steps = grid.map(|suits| {
            let copies = suits.iter().sum::<u16>() as usize;
            let ways = |taken: usize, off: usize, within: u16| {
                let suited = taken.checked_sub(off).map_or(0, |n| choose(within as usize, n));
                (suited * choose(copies - within as usize, off)) as u64
            };
            let step =
                |taken| std::array::from_fn(|off| suits.map(|within| ways(taken, off, within)));
            (1..=copies.min(cards))
                .map(|taken| (choose(copies, taken) as u64, step(taken)))
                .collect()
        });
        let spare = needs.map(|need| (cards + 1).saturating_sub(need));
        let (faces, list) = (Default::default(), List { cards, ..List::default() });
        let mut walk = Unsuited { steps, spare, faces, list };
        match cards {
            0 => walk.list.push(&[], 1),
            _ => walk.from(0, 0, 1, &std::array::from_fn(|off| [(off == 0) as u64; 4])),
        }
        walk.list
    }

    fn from(&mut self, first: usize, drawn: usize, ways: u64, outside: &Outside) {
        let (left, widest) = (self.list.cards - drawn, self.spare.into_iter().max().unwrap_or(0));
        // The ways so far that still reach a need with so many more cards of other suits.
        let mut reaching = [[0; 4]; SPARE];
        for (suit, spare) in self.spare.into_iter().enumerate() {
            let mut sum = 0;
            for off in 0..spare {
                sum += outside[off][suit];
                reaching[spare - 1 - off][suit] = sum;
            }
        }
        for rank in first..13 {
            for taken in 1..=left.min(self.steps[rank].len()) {
                let (all, step) = &self.steps[rank][taken - 1];
                let ways = ways * all;
                self.faces[drawn + taken - 1] = Face::unsuited(Rank::at(rank));
                if taken == left {
                    let reaching = reaching[..widest.min(taken + 1)].as_flattened();
                    let pairs = step.as_flattened().iter().zip(reaching);
                    let flushing: u64 = pairs.map(|(a, b)| a * b).sum();
                    if ways > flushing {
                        self.list.push(&self.faces, (ways - flushing) as u128);
                    }
                } else if rank < 12 {
                    let mut next = [[0; 4]; SPARE];
                    for off in 0..widest.min(taken + 1) {
                        for before in 0..widest - off {
                            (0..4).for_each(|s| {
                                next[before + off][s] += outside[before][s] * step[off][s]
                            });
                        }
                    }
                    self.from(rank + 1, drawn + taken, ways, &next);
                }
            }
        }
    }
}
