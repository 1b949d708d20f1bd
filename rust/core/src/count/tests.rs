use crate::cards::KINDS;
use crate::deal::Scalar;
use crate::tests::random_rules;
use crate::*;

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
