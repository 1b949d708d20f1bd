use std::collections::BTreeMap;

use wildodds_kernel::{Backend, Plan, Score, Stream};
use wildodds_rules::{Card, Fields};

use crate::exact::{Enumerator, Pick};
use crate::table::{Combo, Holding, Question, Spot};
use crate::tests::{plan, random_fields, unstopped, with_cards};

/// For each seat, how often each share comes to so many parts, for so many takers.
type Claims = Vec<BTreeMap<[usize; 3], f64>>;

/// A table at its showdown: the board, and then each hand.
fn add_showdown(plan: &Plan, parts: &[Vec<Card>], weight: f64, claims: &mut Claims) {
    let scores = plan.scores(Backend::best(), &parts[1..], &parts[0], &[]).unwrap();
    let best = |share: usize| scores.iter().map(|seat| seat[share]).max().unwrap();
    for (mine, claims) in scores.iter().zip(claims) {
        for share in 0..plan.shares() {
            let takes = |seat: &&Vec<Score>| seat[share] == best(share) && best(share) > 0;
            let takers = if takes(&mine) { scores.iter().filter(takes).count() } else { 0 };
            let parts = if best(plan.shares() - 1) == 0 { 2 - 2 * share } else { 1 };
            *claims.entry([share, parts, takers]).or_default() += weight;
        }
    }
}

/// Deals each copy of each card apart, with nothing merged. Each part takes its cards in order.
fn deal_all(
    deck: &[Card],
    sizes: &[usize],
    parts: &mut Vec<Vec<Card>>,
    visit: &mut dyn FnMut(&[Vec<Card>]),
) {
    let Some(&size) = sizes.get(parts.len()) else { return visit(parts) };
    for chosen in (0..1_u32 << deck.len()).filter(|set| set.count_ones() as usize == size) {
        let cards = |taken: u32| {
            (0..deck.len()).filter(move |at| chosen >> at & 1 == taken).map(|at| deck[at])
        };
        parts.push(cards(1).collect());
        deal_all(&cards(0).collect::<Vec<_>>(), sizes, parts, visit);
        parts.pop();
    }
}

/// Three seats of two cards on a board, from ten cards. The first seats have weighted ranges.
#[test]
fn several_seats_share_the_pot_as_in_every_deal_one_by_one() {
    let mut random = Stream::new(8, 0);
    for trial in 0..12 {
        let mut fields = Fields { hand_size: 2, board_size: 3, ..random_fields(&mut random) };
        let mut left: Vec<Card> = fields.add.iter().map(|name| name.cards()[0]).collect();
        let mut deck: Vec<Card> =
            (0..9.min(left.len())).map(|_| left.swap_remove(random.below(left.len()))).collect();
        if trial % 3 == 0 || deck.len() < 9 {
            // Suits that are alike, so that prefixes merge.
            (deck, fields.wild) = ((44..53).map(Card).collect(), vec![]);
        }
        let (plan, ranges) = (plan(&with_cards(fields, deck.clone())), trial % 4);
        let weight =
            |cards: &[Card]| [1.0, 0.5, 0.25, 0.0][(cards[0].0 / 4 + cards[1].0 / 4) as usize % 4];
        let combo = |Pick { cards, .. }| Combo { cards, weight: weight(&cards) };
        let combos = Pick::any_two().into_iter().map(combo);
        let mut seats = vec![Holding::Range(combos.filter(|c| c.weight > 0.0).collect()); ranges];
        seats.resize(3, Holding::Cards(vec![None; 2]));

        let mut expected: Claims = vec![BTreeMap::new(); 3];
        deal_all(&deck, &[3, 2, 2, 2], &mut Vec::new(), &mut |parts| {
            let weight: f64 = parts[1..=ranges].iter().map(|cards| weight(cards)).product();
            if weight > 0.0 {
                add_showdown(&plan, parts, weight, &mut expected);
            }
        });
        let enumerator = Enumerator::new(Spot::new(&plan, &seats, &[None; 3], &[]).unwrap(), 9.0);
        for backend in Backend::available() {
            let counts = unstopped(backend, |control| enumerator.count(Question::Takings, control));
            for (seat, expected) in counts.seats.iter().zip(&expected) {
                let total = seat.claims.iter().map(|claim| claim.count as f64).sum::<f64>();
                assert_eq!(seat.claims.len(), expected.len(), "trial {trial}");
                for claim in &seat.claims {
                    let chance = expected[&[claim.share, claim.parts, claim.takers]]
                        / expected.values().sum::<f64>();
                    assert!((claim.count as f64 / total - chance).abs() < 1e-12, "trial {trial}");
                }
            }
        }
    }
}
