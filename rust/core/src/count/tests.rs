use crate::cards::KINDS;
use crate::deal::Scalar;
use crate::*;

fn random_rules(random: &mut Scalar) -> Rules {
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

#[test]
fn the_fold_agrees_with_enumeration() {
    let (mut random, mut compared) = (Scalar::new(5, 0), 0);
    let mut control = Control { threads: 2, backend: Backend::best(), poll: &mut |_| true };
    for _ in 0..400 {
        let rules = random_rules(&mut random);
        let mut hand = vec![None; rules.hand_size];
        for place in 0..random.below(3).min(rules.hand_size) {
            let card = random.below(KINDS);
            hand[place] = (rules.deck[card] > 0).then_some(card as u8);
        }
        let plan = Plan::new(rules).unwrap();
        let Ok(spot) = Spot::new(&plan, &[Holding::Cards(hand)], &[], &[]) else { continue };
        let enumerator = Enumerator::new(spot.clone(), 0.02);
        if enumerator.seconds() < 0.02 {
            let (_, expected) = enumerator.count(Question::Cells, &mut control).unwrap();
            assert_eq!(spot.fold(&mut control).unwrap(), Some(expected), "{spot:?}");
            compared += 1;
        }
    }
    assert!(compared > 250, "{compared}");
}
