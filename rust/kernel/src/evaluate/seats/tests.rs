//! The evaluators that try no choice of cards, against trying every choice of cards.

use wildodds_rules::rules::{Dealing, Ranking};
use wildodds_rules::{Card, Fields, Move, Name, Rank, RankingName, UseHole, category};

use crate::combinations::{Pile, each_draw, pile, pile_without};
use crate::evaluate::{Plan, Table};
use crate::face::{Face, lay_lane};
use crate::lanes::{Backend, LANES};
use crate::random::Stream;
use crate::shuffle::{Dealer, DeckDealer};

/// High-low with so many cards each and on the board. A short deck has its own order and low straight.
fn plan(hand_size: usize, board_size: usize, is_short: bool, decks: usize) -> Plan {
    let (ranking, use_hole) = (RankingName::HighLow, Some(UseHole::Exactly(2)));
    let mut fields = Fields { board_size, decks, ranking, use_hole, ..Fields::plain(hand_size) };
    if is_short {
        fields.remove = Rank::all().take(4).map(Name::from).collect();
        fields.ace_below = Rank::at(4);
        fields.order = vec![Move(category::FLUSH, category::FULL_HOUSE)];
    }
    Plan::new(&fields.compile().unwrap())
}

/// `fill` is given a table, and a function that checks the batch on it.
fn compare(
    plan: &Plan,
    backend: Backend,
    fill: impl FnOnce(&mut Table, &mut dyn FnMut(&mut Table)),
) {
    let mut slowly = plan.clone();
    for scoring in &mut slowly.scorings {
        (scoring.is_omaha, scoring.tries_choices) = (false, true);
    }
    let Dealing { board_size, hand_size, .. } = plan.dealing;
    let table = |plan, backend| Table::of_sizes(plan, backend, board_size, hand_size).unwrap();
    let mut slow = table(&slowly, Backend::best());
    fill(&mut table(plan, backend), &mut |table| {
        slow.cards.clone_from(&table.cards);
        table.judge();
        slow.judge();
        for (share, lane) in
            (0..plan.shares()).flat_map(|share| (0..LANES).map(move |lane| (share, lane)))
        {
            let faces = || table.cards.iter().map(|row| row.0[lane]).collect::<Vec<_>>();
            assert_eq!(
                table.values[share][0].score(lane),
                slow.values[share][0].score(lane),
                "{:02x?} in {:?}",
                faces(),
                plan.scorings[share]
            );
        }
    });
}

fn random_deals(plan: &Plan, backend: Backend, deals: usize) {
    compare(plan, backend, |table, check| {
        let copies = |(card, copies): (Card, u16)| vec![plan.faces[card].0; copies.into()];
        let deck: Vec<u8> = pile(&plan.dealing.deck).into_iter().flat_map(copies).collect();
        let mut dealer = DeckDealer::new(&deck, (0..table.cards.len()).collect());
        dealer.start(19, 0);
        for _ in 0..deals.div_ceil(LANES) {
            dealer.deal(backend, &mut table.cards);
            check(table);
        }
    });
}

/// Every hole and board that the lowest so many ranks, with the ace, can make.
fn every_pattern(hand_size: usize, ranks: usize, decks: usize) {
    compare(&plan(hand_size, 5, false, decks), Backend::best(), |table, check| {
        let (pile, mut lane): (Pile<Face>, _) = (
            (0..ranks)
                .map(|rank| (Face::unsuited(Rank::at((rank + 12) % 13)), 4 * decks as u16))
                .collect(),
            0,
        );
        each_draw(&pile, 5, &mut Vec::new(), 1, &mut |board, _| {
            each_draw(&pile_without(&pile, board), hand_size, board, 1, &mut |faces, _| {
                lay_lane(&mut table.cards, lane, faces);
                lane = (lane + 1) % LANES;
                if lane == 0 {
                    check(table);
                }
                true
            })
        });
        check(table);
    });
}

#[test]
fn some_patterns_of_ranks_and_random_deals() {
    every_pattern(4, 7, 1);
    every_pattern(4, 6, 3);
    for (hand_size, board_size, is_short) in
        [(4, 5, false), (6, 5, true), (2, 3, false), (5, 4, false), (9, 5, false)]
    {
        random_deals(&plan(hand_size, board_size, is_short, 1), Backend::best(), 20_000);
    }
    Backend::available()
        .into_iter()
        .for_each(|backend| random_deals(&plan(4, 5, true, 2), backend, 5_000));
}

/// A game under `use_hole` or deuce-to-seven. Few ranks or few suits make the rare hands common.
fn random_game(stream: &mut Stream) -> Option<Plan> {
    use RankingName::*;
    let mut below = |bound| stream.below(bound);
    let (least, ranks, suits) = (below(4), [13, 13, 8, 6, 4][below(5)], [4, 4, 2, 1][below(4)]);
    let is_out = |card: &Card| (card.index() / 4 + 1) % 13 >= ranks || card.index() % 4 >= suits;
    let mut fields = Fields {
        board_size: [5, 5, 5, 0, 3, 4, 7][below(7)],
        decks: [1, 1, 2, 5][below(4)],
        jokers: [0, 0, 2, 7][below(4)],
        bugs: [0, 0, 0, 3][below(4)],
        ranking: [High, High, HighLow, AceToFive, DeuceToSeven, Badugi][below(6)],
        natural_wins: below(3) == 0,
        double_ace_flush: [None, None, Some(true), Some(false)][below(4)],
        ..Fields::plain(2 + below(6))
    };
    let out = (0..52).map(Card::at).filter(is_out).map(Name::from);
    fields.remove = out.flat_map(|name| vec![name; fields.decks]).collect();
    if below(4) == 0 {
        fields.split = Some(Ranking::DeuceToSeven);
    }
    if fields.board_size > 0 && below(8) > 0 {
        let most = least + [0, 0, 1, 2][below(4)];
        fields.use_hole = Some(UseHole::Range(format!("{least}-{most}")));
    }
    if fields.ranking == High {
        fields.order = (0..[0, 1, 20][below(3)]).map(|_| Move(below(10), below(10))).collect();
        fields.cards_played = [5, 5, 4, 3][below(4)];
    }
    Some(Plan::new(&fields.compile().ok()?))
}

fn random_games(games: usize, deals: usize) {
    let (mut stream, backends) = (Stream::new(5, 0), Backend::available());
    let plans = std::iter::repeat_with(|| random_game(&mut stream)).flatten();
    for (plan, &backend) in plans.take(games).zip(backends.iter().cycle()) {
        random_deals(&plan, backend, deals);
    }
}

#[test]
fn some_random_games() {
    random_games(1_000, 320);
}

#[test]
#[ignore = "exhaustive"]
fn many_random_games() {
    random_games(20_000, 3_200);
}

#[test]
#[ignore = "exhaustive"]
fn every_pattern_of_ranks() {
    (2..=6).for_each(|hand_size| every_pattern(hand_size, 13, 1));
}

#[test]
#[ignore = "exhaustive"]
fn a_hundred_million_random_deals() {
    random_deals(&plan(4, 5, false, 1), Backend::best(), 100_000_000);
    random_deals(&plan(6, 5, false, 1), Backend::best(), 10_000_000);
    random_deals(&plan(5, 5, true, 1), Backend::best(), 10_000_000);
}
