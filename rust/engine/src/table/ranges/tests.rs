use std::collections::BTreeMap;
use std::sync::Arc;

use wildodds_kernel::{Backend, LANES, Row};
use wildodds_rules::rules::Ranking;
use wildodds_rules::{Card, Error, Fields, KINDS, cards};

use super::{ChainTables, Seats, TryTables, TurnTables, boxed};
use crate::questions::Sampler;
use crate::table::{
    Combo, Control, HandList, Holding, Pace, RangeMethod, RangePart, Spot, cheapest_method, ways_of,
};
use crate::tests::{cards_of, chi_squared, plan, unstopped, with_cards};

/// The board's cards and then each seat's, lowest first.
type Deal = Vec<Vec<Card>>;

fn numbers() -> [u8; KINDS] {
    std::array::from_fn(|card| card as u8)
}

fn range(combos: &[(u8, u8, f64)]) -> Holding {
    let combo = |&(a, b, weight): &_| Combo { cards: [Card(a), Card(b)], weight };
    Holding::Range(combos.iter().map(combo).collect())
}

/// The deck has so many copies of each card, and one card is dealt beside the seats.
fn small_spot(deck: &[usize], seats: &[Holding]) -> Spot {
    Spot::new(&plan(&with_cards(Fields::plain(5), cards_of(deck))), seats, &[None], &[]).unwrap()
}

fn deal_of(spot: &Spot, card: impl Fn(usize) -> Card) -> Deal {
    let sorted = |slots: &std::ops::Range<usize>| {
        let mut cards: Vec<_> = slots.clone().map(&card).collect();
        cards.sort();
        cards
    };
    [&spot.layout.board].into_iter().chain(&spot.layout.hands).map(sorted).collect()
}

/// Every way to share the deck's cards out, weighed by how likely each seat is to play its hand.
fn weights(spot: &Spot, plays: &dyn Fn(usize, &[Card]) -> f64) -> BTreeMap<Deal, f64> {
    let (deck, mut found) = (spot.cards(), BTreeMap::new());
    let mut deals = vec![(0_u32, Deal::new(), 1.0)];
    for (at, slots) in [&spot.layout.board].into_iter().chain(&spot.layout.hands).enumerate() {
        let sets = (0..1_u32 << deck.len()).filter(|set| set.count_ones() as usize == slots.len());
        let mut longer = Vec::new();
        for set in sets {
            let places = (0..deck.len()).filter(|place| set >> place & 1 == 1);
            let mut hand: Vec<_> = places.map(|place| deck[place]).collect();
            hand.sort();
            let chance = at.checked_sub(1).map_or(1.0, |seat| plays(seat, &hand));
            for (taken, deal, weight) in
                deals.iter().filter(|deal| deal.0 & set == 0 && chance > 0.0)
            {
                longer.push((taken | set, [&deal[..], &[hand.clone()]].concat(), weight * chance));
            }
        }
        deals = longer;
    }
    deals.into_iter().for_each(|(_, deal, weight)| *found.entry(deal).or_default() += weight);
    found
}

/// Both ways to start them. Their deals are as alike as any are.
fn chains(spot: &Spot) -> [Box<dyn RangeMethod>; 2] {
    let seats = Arc::new(Seats::new(spot, &numbers()).unwrap());
    [false, true].map(|starts_by_trying| {
        let tuned = |control: &mut Control| {
            ChainTables::new(&seats, Some(2), 1e6, &mut Pace::unmeasured(control))
        };
        let mut chains = unstopped(Backend::best(), tuned).unwrap();
        chains.starts_by_trying = starts_by_trying;
        boxed(chains)
    })
}

fn turns(spot: &Spot) -> Box<dyn RangeMethod> {
    boxed(TurnTables::new(&Seats::new(spot, &numbers()).unwrap().into(), 1e6).unwrap())
}

/// One batch of each chunk counts, so that all are independent. By then a chain has moved far.
fn assert_fair(spot: &Spot, method: &dyn RangeMethod, weights: &BTreeMap<Deal, f64>) {
    let (mut dealer, mut rows) = (method.dealer(), vec![Row::default(); spot.known.len()]);
    let (all, mut deals): (Vec<_>, _) = (weights.keys().collect(), Vec::new());
    for chunk in 0..500 {
        dealer.start(2, chunk);
        (0..8).for_each(|_| dealer.deal(Backend::best(), &mut rows));
        let deal = |lane: usize| deal_of(spot, |slot| Card(rows[slot].0[lane]));
        deals.extend((0..LANES).map(|lane| all.binary_search(&&deal(lane)).unwrap()));
    }
    let total: f64 = weights.values().sum();
    let chances: Vec<_> = weights.values().map(|weight| weight / total).collect();
    chi_squared::assert_fits(deals.into_iter(), &chances, "ranges");
}

fn weights_of_ranges(spot: &Spot) -> BTreeMap<Deal, f64> {
    weights(spot, &|seat, hand| {
        let combo = spot.ranges[seat].combos.iter().find(|combo| combo.cards == hand);
        combo.map_or(0.0, |combo| combo.weight)
    })
}

/// Three seats fight over six cards, of which some have copies.
#[test]
fn every_deal_comes_by_its_weight_by_any_method() {
    for power in [0, 1] {
        let seats = [
            [(0, 1, 1.0_f64), (1, 1, 0.5), (2, 3, 0.2)],
            [(0, 2, 1.0), (3, 3, 0.7), (1, 5, 0.3)],
            [(0, 4, 0.1), (1, 3, 1.0), (3, 5, 1.0)],
        ];
        let seats =
            seats.map(|combos| range(&combos.map(|(a, b, weight)| (a, b, weight.powi(power)))));
        let spot = small_spot(&[1, 2, 1, 3, 1, 2], &seats);
        let tries = [false, true].map(|joined| {
            boxed(TryTables::new(&spot, &numbers(), joined, Backend::best()).unwrap())
        });
        for method in tries.into_iter().chain(chains(&spot)).chain([turns(&spot)]) {
            assert_fair(&spot, &*method, &weights_of_ranges(&spot));
        }
    }
}

/// The ranges use up all their cards, so no seat can change its hand alone. Two seats are alike.
#[test]
fn chains_reach_deals_that_no_single_change_does() {
    let same = range(&[(0, 1, 1.0), (2, 3, 0.5), (4, 5, 1.0), (0, 2, 0.3)]);
    let other = range(&[(0, 1, 0.2), (4, 5, 1.0), (1, 3, 0.6)]);
    let spot = small_spot(&[1; 8], &[same.clone(), other, same]);
    for method in chains(&spot) {
        assert_fair(&spot, &*method, &weights_of_ranges(&spot));
    }
}

/// One seat must hold a hand that it next to never plays, so no try would ever succeed.
#[test]
fn weights_may_be_far_apart() {
    let seat = |rare: f64| range(&[(0, 1, 1.0), (2, 3, rare), (3, 4, 2.0 * rare)]);
    let spot = small_spot(&[1; 6], &[seat(1e-30), seat(3e-30)]);
    let mut weights = weights_of_ranges(&spot);
    weights.retain(|_, weight| *weight > 1e-40);
    assert_fair(&spot, &*chains(&spot)[0], &weights);
}

/// Two seats of patterns and one with a list, from twos, threes and fours.
#[test]
fn patterns_and_lists_are_dealt_by_their_weights() {
    let pattern = |ranks: &[usize]| RangePart::pattern(ranks, Vec::new(), None).unwrap();
    let seldom = RangePart::Weighed(0.4, pattern(&[1]).into());
    let mixed = RangePart::List(vec![(seldom, false), (pattern(&[0, 0]), false)]);
    let seats = [
        Holding::Patterns(mixed, 3),
        Holding::Patterns(pattern(&[1]), 3),
        Holding::Cards(vec![None; 2]),
    ];
    let (cards, listed) = ([0, 4, 1, 8, 5, 8].map(Card).to_vec(), vec![1.0, 3.0, 2.0]);
    let list = HandList { places: vec![0, 1], cards, weights: listed, is_sample: false };
    for deck in [[1, 1, 1, 1, 1, 1, 1, 0, 1, 1], [2, 1, 0, 0, 1, 3, 0, 0, 2, 1]] {
        let spot = small_spot(&deck, &seats).with_list(2, list.clone()).unwrap();
        let weights = weights(&spot, &|seat, hand| {
            let held = |rank| hand.iter().filter(|card| card.0 / 4 == rank).count();
            let entry = list.hands().position(|listed| listed == hand);
            match seat {
                0 if held(0) >= 2 => 1.0,
                0 => 0.4 * held(1).min(1) as f64,
                1 => held(1).min(1) as f64,
                _ => entry.map_or(0.0, |at| list.weights[at] / ways_of(hand, &spot.deck) as f64),
            }
        });
        for method in chains(&spot).into_iter().chain([turns(&spot)]) {
            assert_fair(&spot, &*method, &weights);
        }
    }
}

/// Ten seats play any two of the same 28 cards on a river, for a high and a low. Each lists them in
/// its own order, so the dealer cannot tell that they are alike.
fn crowded() -> Spot {
    let fields = Fields { board_size: 5, split: Some(Ranking::AceToFive), ..Fields::plain(2) };
    let seat = |seat: usize| {
        let pairs = (24..52).flat_map(|a| (a + 1..52).map(move |b| (a, b, 1.0)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.rotate_left(seat);
        range(&pairs)
    };
    let board = [0, 5, 10, 15, 21].map(|card| Some(Card(card)));
    Spot::new(&plan(&fields), &Vec::from_iter((0..10).map(seat)), &board, &[]).unwrap()
}

#[test]
fn margins_from_chains_cover_the_true_equity() {
    let mut covered = Vec::new();
    unstopped(Backend::best(), |control| {
        assert!(cheapest_method(&crowded(), &numbers(), true, control)?.deals_alike().is_some());
        let sampler = Sampler::of_equities(crowded(), None, control)?;
        for seed in 0..100 {
            for seat in sampler.equities(&sampler.run_all(seed, 1000, control)?)?.seats {
                let parts = seat.shares.iter().chain([&seat.pot]);
                covered.extend(parts.map(|part| (part.equity - 0.1).abs() <= part.margin));
            }
        }
        Ok(())
    });
    let rate = covered.iter().filter(|&&covered| covered).count() as f64 / covered.len() as f64;
    assert!((0.935..0.985).contains(&rate), "{rate}");
}

#[test]
fn chains_count_alike_on_any_threads_and_back_end_and_in_parts() {
    let sampler =
        unstopped(Backend::best(), |control| Sampler::of_equities(crowded(), None, control));
    let deals = sampler.chunk_size() + 7;
    let whole = unstopped(Backend::best(), |control| sampler.run_all(5, deals, control));
    for (threads, backend) in (1..).zip(Backend::available()) {
        let control = &mut Control { threads, backend, poll: &mut |_| true };
        let mut parts = sampler.run(5, deals, 1..2, control).unwrap();
        parts.add(&sampler.run(5, deals, 0..1, control).unwrap());
        assert_eq!(parts, whole);
    }
}

/// Each range has one hand, so any two open slots are just two of the other cards. Three decks
/// with a card gone are too long for byte shuffles, and six too long for lanes.
#[test]
fn open_cards_come_evenly_around_the_ranges() {
    for (decks, dead) in [(1, &[][..]), (1, &[Card(7)]), (3, &[Card(7)]), (6, &[][..])] {
        let plan = plan(&Fields { decks, ..Fields::plain(5) });
        let one =
            |cards: [u8; 2]| Holding::Range(vec![Combo { cards: cards.map(Card), weight: 1.0 }]);
        let seats = [one([30, 51]), Holding::Cards(vec![None; 2]), one([0, 31])];
        let spot = Spot::new(&plan, &seats, &[None; 5], dead).unwrap();
        let mut left = spot.deck;
        [30, 51, 0, 31].into_iter().for_each(|card| left[card] -= 1);
        let cards = cards::size(&left) as f64;
        let chance = |pair: usize| {
            let (a, b) = (pair / KINDS, pair % KINDS);
            left[a] as f64 * (left[b] as f64 - f64::from(a == b)) / (cards * (cards - 1.0))
        };
        let chances: Vec<f64> = (0..KINDS * KINDS).map(chance).collect();
        let tables = TryTables::new(&spot, &numbers(), false, Backend::best());
        let tables = tables.map_or_else(|| turns(&spot), boxed);
        let (mut dealer, mut rows) = (tables.dealer(), vec![Row::default(); 11]);
        dealer.start(3, 0);
        for (first, second) in [(0, 1), (1, 2), (4, 7), (3, 8)] {
            let mut pairs = Vec::new();
            for _ in 0..3000 {
                dealer.deal(Backend::best(), &mut rows);
                let pair = |lane: usize| {
                    rows[first].0[lane] as usize * KINDS + rows[second].0[lane] as usize
                };
                pairs.extend((0..LANES).map(pair));
            }
            chi_squared::assert_fits(pairs.into_iter(), &chances, "open cards");
        }
    }
}

#[test]
fn ranges_that_leave_no_deal_are_refused() {
    let aces = Holding::Range(vec![Combo { cards: [50, 51].map(Card), weight: 1.0 }]);
    let spot = Spot::new(&plan(&Fields::plain(5)), &[aces.clone(), aces], &[], &[]);
    let mut control = Control { threads: 1, backend: Backend::best(), poll: &mut |_| true };
    assert_eq!(
        cheapest_method(&spot.unwrap(), &[0; KINDS], true, &mut control).err(),
        Some(Error::RangesClash)
    );
}
