//! The engine as a whole. Python's tests hold it to the oracle; these run on any processor.

use std::hash::BuildHasher;

use crate::cards::KINDS;
use crate::deal::Stream;
use crate::*;

/// A thin, lopsided deck, with any of the rules that the fold covers.
pub fn random_rules(random: &mut Stream) -> Rules {
    let mut rules = Rules { hand_size: 1 + random.below(10), ..Rules::default() };
    let (copies, thin, by_rank) = (1 + random.below(3), 2 + random.below(3), random.below(2));
    for card in 0..52 {
        let kept = random.below(thin + rules.hand_size / 8) == 0;
        rules.deck[card] = if kept { 1 + random.below(copies) as u16 } else { 0 };
        rules.wild[card] = random.below(40) == 0;
        if by_rank == 1 && card % 4 > 0 {
            (rules.deck[card], rules.wild[card]) = (rules.deck[card - 1], rules.wild[card - 1]);
        }
    }
    for card in 52..KINDS {
        rules.deck[card] = random.below(10).saturating_sub(4) as u16;
    }
    rules.double_ace_flush = random.below(2) == 0;
    rules.ranking =
        [Ranking::High, Ranking::High, Ranking::AceToFive, Ranking::HighLow][random.below(4)];
    if rules.ranking != Ranking::AceToFive {
        for _ in 0..random.below(3) {
            rules.order.swap(random.below(10), random.below(10));
        }
        rules.ace_below = random.below(12).saturating_sub(7);
        rules.deck[..4 * rules.ace_below].fill(0);
    }
    if rules.ranking == Ranking::High {
        rules.cards_played = (3 + random.below(8)).min(5);
    }
    rules
}

/// Counts for the usual games, which have kernels of their own, and for many odd ones.
fn sampled_counts(backend: Backend) -> Vec<Vec<u128>> {
    let mut random = Stream::new(3, 0);
    let mut games = Vec::new();
    for (decks, wild, hand_size, board_size) in [
        (1, 13, 2, 5),
        (1, 13, 4, 5),
        (1, 13, 5, 0),
        (1, 13, 7, 0),
        (1, 13, 13, 0),
        (1, 0, 7, 0),
        (2, 3, 5, 0),
        (2, 5, 7, 0),
        (12, 1, 20, 0),
    ] {
        games.push(Rules {
            deck: std::array::from_fn(|card| if card < 52 { decks } else { 0 }),
            wild: std::array::from_fn(|card| card < 52 && card / 4 == wild),
            double_ace_flush: decks > 1,
            use_hole: (hand_size == 4).then_some(2),
            hand_size,
            board_size,
            ..Rules::default()
        });
    }
    for extra in 0..60 {
        let rules = random_rules(&mut random);
        games.push(match extra % 6 {
            0 => Rules { natural_wins: true, ..rules },
            1 => Rules { wild_lowest: Some(Lowest::Hand), ..rules },
            2 => Rules { face_up: vec![0], follow: Some(10), extra_card: Some(9), ..rules },
            3 => Rules { ranking: Ranking::DeuceToSeven, hand_size: 6, ..Rules::default() },
            _ => rules,
        });
    }
    let mut control = Control { threads: 2, backend, poll: &mut |_| true };
    let mut count = |rules: Rules| {
        let seats = vec![Holding::Cards(vec![None; rules.hand_size]); 2];
        let board = vec![None; rules.board_size];
        let spot = Spot::new(&Plan::new(rules).unwrap(), &seats, &board, &[]).ok()?;
        let sampler = Sampler::new(spot, Question::WinTable, &mut control).unwrap();
        let chunks = 0..1001_u64.div_ceil(sampler.chunk_size());
        Some(sampler.run(7, 1001, chunks, &mut control).unwrap().counts)
    };
    games.into_iter().filter_map(&mut count).collect()
}

#[test]
fn every_back_end_counts_the_same() {
    let expected = sampled_counts(Backend::best());
    assert!(expected.len() > 50);
    for backend in Backend::available() {
        assert!(sampled_counts(backend) == expected, "{}", backend.name());
    }
    // `dev.py processors` compares this line between processors.
    let fingerprint = rustc_hash::FxBuildHasher.hash_one(expected);
    println!("fingerprint {fingerprint:016x} on {}", Backend::best().name());
}

#[test]
fn every_five_card_hand_is_counted_as_published() {
    let plan = Plan::new(Rules::default()).unwrap();
    let spot = Spot::new(&plan, &[Holding::Cards(vec![None; 5])], &[], &[]).unwrap();
    for backend in Backend::available() {
        let mut control = Control { threads: 1, backend, poll: &mut |_| true };
        let enumerator = Enumerator::new(spot.clone(), 1.0);
        let (_, cells) = enumerator.count(Question::Cells, &mut control).unwrap();
        let categories: Vec<u128> = cells.chunks(13).map(|row| row.iter().sum()).collect();
        assert_eq!(categories, [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0]);
        assert_eq!(enumerator.scores(&mut control).unwrap()[0].len(), 7462);
    }
}

#[test]
fn an_array_scores_as_its_hands_do_alone() {
    let (plan, mut random) = (Plan::new(Rules::default()).unwrap(), Stream::new(1, 0));
    for (size, backend) in
        [5, 7, 17].into_iter().flat_map(|n| Backend::available().into_iter().map(move |b| (n, b)))
    {
        let mut hands: Vec<i64> = Vec::new();
        for _ in 0..300 {
            let mut deck: Vec<i64> = (0..52).collect();
            hands.extend((0..size).map(|_| deck.swap_remove(random.below(deck.len()))));
        }
        let read = |first: usize, cards: &mut [u8]| {
            as_cards(backend, &hands[first * size..][..cards.len()], cards)
        };
        let (mut scores, mut control) =
            ([0; 300], Control { threads: 1, backend, poll: &mut |_| true });
        assert_eq!(plan.score_many(size, 0, &read, &mut scores, &mut control), Ok(None));
        for (hand, score) in hands.chunks(size).zip(scores) {
            let cards: Vec<u8> = hand.iter().map(|&card| card as u8).collect();
            assert_eq!(plan.score(backend, &cards), Some(score));
        }
    }
}
