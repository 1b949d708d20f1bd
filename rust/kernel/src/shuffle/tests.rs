use wildodds_rules::Card;

use super::super::random::chi_squared::assert_fits;
use crate::face::Face;
use crate::lanes::{Backend, LANES, Row};
use crate::shuffle::{Dealer, DeckDealer, RowDealer};

/// Decks that take each route: by fours, by eights, by single cards, and by swapping.
fn decks() -> [(Vec<u8>, usize); 8] {
    let byte = |card: usize| Face::printed(Card::at(card)).0;
    let plain = |cards: usize| (0..cards).map(|card| byte(card % 52));
    let eights = (0..104).map(|at| byte(at / 8 * 4 + at % 4));
    [
        (plain(52).collect(), 52),
        (eights.collect(), 40),
        (plain(52).chain(plain(52)).collect(), 10),
        ((0..255).map(|at| byte(at / 8 * 4 % 52 + at % 4)).collect(), 128),
        (plain(208).chain([Face::WILD.0; 2]).collect(), 21),
        (plain(105).skip(1).collect(), 11),
        (plain(156).collect(), 156),
        (plain(640).collect(), 9),
    ]
}

fn deals(deck: &[u8], dealt: usize, backend: Backend, batches: usize) -> Vec<Vec<u8>> {
    let mut dealer = DeckDealer::new(deck, (0..dealt).collect());
    let (mut cards, mut all) = (vec![Row::default(); dealt], Vec::new());
    for batch in 0..batches {
        if batch % 50 == 0 {
            dealer.start(1, batch as u64 / 50);
        }
        dealer.deal(backend, &mut cards);
        all.extend((0..LANES).map(|lane| cards.iter().map(|row| row.0[lane]).collect::<Vec<_>>()));
    }
    all
}

fn copies(faces: &[u8]) -> Vec<f64> {
    let mut copies = vec![0.0; 256];
    faces.iter().for_each(|&face| copies[face as usize] += 1.0);
    copies
}

#[test]
fn every_back_end_deals_the_same_cards_and_none_twice() {
    for (deck, dealt) in decks() {
        let expected = deals(&deck, dealt, Backend::best(), 60);
        for backend in Backend::available() {
            assert!(deals(&deck, dealt, backend, 60) == expected, "{}", backend.name());
        }
        let held = copies(&deck);
        for deal in expected {
            assert!(copies(&deal).iter().zip(&held).all(|(dealt, held)| dealt <= held));
        }
    }
}

#[test]
fn deals_are_uniform_by_position_by_pair_and_from_one_to_the_next() {
    for (deck, dealt) in decks() {
        let all = deals(&deck, dealt, Backend::best(), 4000);
        let (held, size) = (copies(&deck), deck.len() as f64);
        let single: Vec<f64> = held.iter().map(|copies| copies / size).collect();
        for place in 0..dealt {
            assert_fits(all.iter().map(|deal| deal[place] as usize), &single, "position");
        }
        let pairs = |chance: &dyn Fn(usize, usize) -> f64| -> Vec<f64> {
            (0..65536).map(|pair| chance(pair / 256, pair % 256)).collect()
        };
        let together = pairs(&|a, b| single[a] * (held[b] - f64::from(a == b)) / (size - 1.0));
        for (a, b) in [(0, 1), (0, dealt - 1), (3, 8), (dealt - 2, dealt - 1)] {
            let outcomes = all.iter().map(|deal| deal[a] as usize * 256 + deal[b] as usize);
            assert_fits(outcomes, &together, "pair");
        }
        let apart = pairs(&|a, b| single[a] * single[b]);
        for gap in [1, 4, LANES, 50 * LANES] {
            let later = all.iter().zip(&all[gap..]);
            assert_fits(later.map(|(a, b)| a[0] as usize * 256 + b[0] as usize), &apart, "gap");
        }
    }
}

/// The sum of a figure over some deals, from each of many starts.
fn sums(dealt: usize, figure: impl Fn(&[u8]) -> bool) -> Vec<f64> {
    let slots: Vec<usize> = (0..=dealt).filter(|&slot| slot != 2).collect();
    let mut dealer = RowDealer::new((0..52).collect(), &slots);
    let mut cards = vec![Row::default(); dealt + 1];
    let mut sum = |chunk| {
        dealer.start(1, chunk);
        let mut sum = 0.0;
        for _ in 0..40 {
            dealer.deal(Backend::best(), &mut cards);
            for lane in 0..LANES {
                let deal: Vec<u8> = slots.iter().map(|&slot| cards[slot].0[lane]).collect();
                let held = deal.iter().fold(0_u64, |held, card| held | 1 << card);
                assert_eq!(held.count_ones() as usize, dealt);
                sum += f64::from(u8::from(figure(&deal)));
            }
        }
        sum
    };
    (0..1500).map(&mut sum).collect()
}

#[test]
fn rows_give_a_sum_the_mean_and_variance_of_separate_shuffles() {
    type Figure = fn(&[u8]) -> bool;
    let figures: [(usize, Figure, f64); 3] = [
        (9, |deal| deal[0] > deal[8], 0.5),
        (5, |deal| deal[1] / 4 == deal[2] / 4, 3.0 / 51.0),
        (26, |deal| deal.contains(&51), 0.5),
    ];
    for (dealt, figure, chance) in figures {
        let found = sums(dealt, figure);
        let (mean, variance) = (1280.0 * chance, 1280.0 * chance * (1.0 - chance));
        let errors = || found.iter().map(|sum| (sum - mean) / f64::sqrt(variance));
        assert!((errors().sum::<f64>() / 1500.0).abs() < 0.1);
        assert!((errors().map(|error| error * error).sum::<f64>() / 1500.0 - 1.0).abs() < 0.13);
        let covered = errors().filter(|error| error.abs() < 1.96).count();
        assert!((1390..1460).contains(&covered), "{covered}");
    }
}
