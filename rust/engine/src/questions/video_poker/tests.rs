use wildodds_rules::category::*;

use super::*;

const ANY_RANK: u16 = 0x1FFF;

/// 9/6 Jacks or Better.
fn jacks_or_better() -> Machine {
    let lines = [
        (800.0, STRAIGHT_FLUSH, 1 << 12),
        (50.0, STRAIGHT_FLUSH, ANY_RANK),
        (25.0, QUADS, ANY_RANK),
        (9.0, FULL_HOUSE, ANY_RANK),
        (6.0, FLUSH, ANY_RANK),
        (4.0, STRAIGHT, ANY_RANK),
        (3.0, TRIPS, ANY_RANK),
        (2.0, TWO_PAIR, ANY_RANK),
        (1.0, ONE_PAIR, 15 << 9),
    ];
    let line = |(pays, category, ranks)| PayLine {
        pays,
        category: Some(category),
        ranks,
        kickers: ANY_RANK,
        wilds: 1,
    };
    Machine::new(lines.map(line).to_vec(), [false; KINDS], 0).unwrap()
}

#[test]
fn a_whole_table_returns_what_is_published() {
    let machine = jacks_or_better();
    let worth = |paid: &Paid| {
        let won: f64 = paid
            .lines
            .iter()
            .zip(&machine.lines)
            .map(|(&draws, line)| draws as f64 * line.pays)
            .sum();
        won / (choose(52, 5) * choose(47, paid.drawn)) as f64
    };
    // Wizard of Odds.
    assert!((machine.perfect_play().iter().map(worth).sum::<f64>() - 0.995_439_04).abs() < 1e-8);
}

#[test]
fn four_to_a_royal_ends_as_counted_by_hand() {
    // Ah Kh Qh Jh 3h.
    let holds = jacks_or_better().holds([50, 46, 42, 38, 6].map(Card)).unwrap();
    for Hold { keep, paid } in &holds {
        assert_eq!(
            (paid.lines.iter().sum::<u64>() + paid.unpaid) as u128,
            choose(47, 5 - keep.len())
        );
    }
    // One ten of hearts, seven other hearts, three other tens and twelve cards that pair.
    let royal = holds.iter().find(|hold| hold.keep == [50, 46, 42, 38].map(Card)).unwrap();
    assert_eq!(royal.paid, Paid { drawn: 1, lines: vec![1, 0, 0, 0, 7, 3, 0, 0, 12], unpaid: 24 });
}
