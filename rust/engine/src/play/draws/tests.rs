use wildodds_kernel::{Backend, choose};
use wildodds_rules::{Card, Fields, Name};

use super::*;
use crate::exact::Enumerator;
use crate::play::{Draws, Strategy};
use crate::questions::{Sample, Sampler, Solver};
use crate::table::{Control, Holding, Question, Spot};
use crate::tests::{plan, stripped, unstopped};

#[test]
fn the_network_sorts_every_length() {
    for (size, bits) in (0..=5).flat_map(|size| (0..32).map(move |bits| (size, bits))) {
        let mut items: Vec<u8> = (0..size).map(|at| bits >> at & 1).collect();
        sort(&mut items);
        assert!(items.is_sorted());
    }
}

#[test]
fn the_classes_hold_every_hand_once() {
    let count = |fields: &Fields| {
        let (hands, mut found) = (Hands::new(&plan(fields)), Vec::new());
        hands.each_class(5, &mut |hand, ways| {
            found.push((hands.number(hand), ways));
            hands.class_number(hand) == hands.number(hand)
        });
        assert!(found.is_sorted_by(|a, b| a.0 < b.0));
        (found.len(), found.iter().map(|class| class.1).sum::<f64>())
    };
    assert_eq!(count(&Fields::plain(5)), (134_459, 2_598_960.0));
    let (add, wild) = (vec![Name::from(Card(51)); 2], vec![Name::from(Card(30))]);
    assert_eq!(count(&Fields { add, wild, jokers: 2, ..stripped(5, 7) }).1, choose(28, 5) as f64);
}

#[test]
fn every_back_end_and_thread_count_plays_alike() {
    // The stock can run out in three rounds, and not in one.
    for draw_rounds in [1, 3] {
        let plan = plan(&Fields { draw_rounds, max_discards: Some(2), ..stripped(4, 7) });
        let counts = |(threads, backend)| {
            let strategy = unstopped(backend, |control| Strategy::new(&plan, 4, control));
            let spot = Spot::new(&plan, &vec![Holding::Cards(vec![None; 4]); 4], &[], &[]).unwrap();
            let spot = spot.playing(&strategy, &Draws::default()).unwrap();
            let mut control = Control { threads, backend, poll: &mut |_| true };
            let sampler = Sampler::new(spot, Question::WinTable, &mut control).unwrap();
            sampler.run_all(1, 30_000, &mut control).unwrap()
        };
        let found: Vec<Sample> = (1..).zip(Backend::available()).map(counts).collect();
        assert!(found.iter().all(|sample| *sample == found[0]));
    }
}

#[test]
fn a_spot_with_draws_has_no_exact_answer() {
    let plan = plan(&Fields { draw_rounds: 1, max_discards: Some(2), ..stripped(5, 9) });
    let control = &mut Control { threads: 1, backend: Backend::best(), poll: &mut |_| true };
    let strategy = Strategy::new(&plan, 1, control).unwrap();
    let dealt = Spot::at_random(&plan, 1).unwrap();
    for (spot, is_exact) in
        [(dealt.clone(), true), (dealt.playing(&strategy, &Draws::default()).unwrap(), false)]
    {
        assert_eq!(spot.count_cells(control).unwrap().is_some(), is_exact);
        assert_eq!(Solver::new(spot.clone(), None, 1.0, None).is_ok(), is_exact);
        assert_eq!(Enumerator::new(spot, 1.0).count(Question::Cells, control).is_ok(), is_exact);
    }
}
