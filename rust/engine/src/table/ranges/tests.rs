use wildodds_kernel::{Backend, LANES, Row};
use wildodds_rules::{Card, Error, Fields, KINDS, cards};

use super::tracked::TrackedTables;
use super::tries::TryTables;
use crate::table::{Combo, Control, Holding, Pace, RangeMethod, Spot, cheapest_method};
use crate::tests::{cards_of, chi_squared, plan, unstopped, with_cards};

/// Three seats fight over six cards, of which some have copies, and one more card is dealt.
fn spot(is_even: bool) -> Spot {
    let plan = plan(&with_cards(Fields::plain(5), cards_of(&[1, 2, 1, 3, 1, 2])));
    let range = |combos: &[(u8, u8, f64)]| {
        let combo = |&(a, b, weight)| Combo {
            cards: [Card(a), Card(b)],
            weight: if is_even { 1.0 } else { weight },
        };
        Holding::Range(combos.iter().map(combo).collect())
    };
    let seats = [
        range(&[(0, 1, 1.0), (1, 1, 0.5), (2, 3, 0.2)]),
        range(&[(0, 2, 1.0), (3, 3, 0.7), (1, 5, 0.3)]),
        range(&[(0, 4, 0.1), (1, 3, 1.0), (3, 5, 1.0)]),
    ];
    Spot::new(&plan, &seats, &[None], &[]).unwrap()
}

/// The chance of each deal, numbered by its seven cards in base 6, the board's first.
fn chances(spot: &Spot) -> Vec<f64> {
    let weigh = |number: usize| {
        let card = |slot: usize| Card::at(number / 6_usize.pow(slot as u32) % 6);
        let (mut left, mut weight) = (spot.deck, 1.0);
        for seat in &spot.ranges {
            let cards = [card(seat.slot), card(seat.slot + 1)];
            let combo =
                seat.combos.iter().find(|combo| combo.cards == cards && combo.ways(&left) > 0)?;
            weight *= combo.weight * combo.ways(&left) as f64;
            cards.iter().for_each(|&card| left[card] -= 1);
        }
        Some(weight * left[card(0)] as f64)
    };
    let weights: Vec<f64> = (0..6_usize.pow(7)).map(|n| weigh(n).unwrap_or(0.0)).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

#[test]
fn every_deal_comes_by_its_weight_by_any_method() {
    [false, true].map(spot).into_iter().for_each(assert_fair);
}

fn assert_fair(spot: Spot) {
    let backend = Backend::best();
    let tracked = [0, 6, 1000].map(|states| {
        let mut dealer = TrackedTables::tracking(&spot, &spot.plan.bytes(), states);
        unstopped(backend, |control| dealer.weigh(&mut Pace::unmeasured(control)));
        Box::new(dealer) as Box<dyn RangeMethod>
    });
    let tries = [false, true]
        .map(|joined| TryTables::new(&spot, &spot.plan.bytes(), joined, backend).unwrap());
    for method in tracked.into_iter().chain(tries.map(|tables| Box::new(tables) as _)) {
        let (mut dealer, mut rows, mut deals) =
            (method.dealer(), vec![Row::default(); 7], Vec::new());
        dealer.start(2, 0);
        for _ in 0..2000 {
            dealer.deal(backend, &mut rows);
            let card = |face| spot.plan.faces.iter().position(|&f| f.0 == face).unwrap();
            let number =
                |lane: usize| rows.iter().rev().fold(0, |n, row| 6 * n + card(row.0[lane]));
            deals.extend((0..LANES).map(number));
        }
        chi_squared::assert_fits(deals.into_iter(), &chances(&spot), "ranges");
    }
}

/// Each range has one hand, so any two open slots are just two of the other cards. Three decks
/// with a card gone are too long for byte shuffles.
#[test]
fn open_cards_come_evenly_around_the_ranges() {
    for (decks, dead) in [(1, &[][..]), (1, &[Card(7)]), (3, &[Card(7)])] {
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
        let numbers: [u8; KINDS] = std::array::from_fn(|card| card as u8);
        let tables = TryTables::new(&spot, &numbers, false, Backend::best()).unwrap();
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
        cheapest_method(&spot.unwrap(), &[0; KINDS], &mut control).err(),
        Some(Error::RangesClash)
    );
}
