//! Cutting exact work into tasks, and estimating how much there is.

use wildodds_kernel::Stream;
use wildodds_rules::{Card, Deck, Error, Result};

use crate::exact::Weights;
use crate::table::{Control, Stop};

/// Runs `work` for each task, and adds up what they find.
pub(crate) fn in_order(
    control: &mut Control,
    tasks: usize,
    cost: f64,
    work: impl Fn(usize, &Stop) -> Weights + Sync,
) -> Result<Weights> {
    let found = control.gather(tasks, cost, || (), |(), task, stop| work(task, stop))?;
    found.into_iter().reduce(Weights::plus).ok_or(Error::RangesClash)
}

/// How many tasks some work is cut into. It depends on the work alone, and not on the threads.
pub(crate) fn tasks_for(cost: f64, most: usize) -> usize {
    ((cost / 1e6) as usize).min(most).clamp(1, 256)
}

/// About how many ways there are to take a pair of cards from the first list, from the first two,
/// and so on, without running out of any card. A number past the cards takes nothing.
///
/// Where ranges block one another, that is far below the product of their sizes. It is Knuth's
/// estimate: follow a few random paths, and multiply the choices that were open along each.
pub(crate) fn estimate_branches(
    deck: &Deck,
    lists: impl Iterator<Item = Vec<[Card; 2]>>,
) -> Vec<f64> {
    let lists: Vec<_> = lists.collect();
    let product = |last: usize| lists[..=last].iter().map(|list| list.len() as f64).product();
    let products: Vec<f64> = (0..lists.len()).map(product).collect();
    if lists.len() < 3 || products[lists.len() - 1] < 1e6 {
        return products;
    }
    const PATHS: usize = 48;
    let (mut random, mut counts) = (Stream::new(0, 0), vec![0.0; lists.len()]);
    for _ in 0..PATHS {
        let mut left = [u16::MAX; 256];
        left[..deck.len()].copy_from_slice(deck);
        let mut ways = 1.0 / PATHS as f64;
        for (list, counts) in lists.iter().zip(&mut counts) {
            let fits = |&&[a, b]: &&[Card; 2]| left[a] > 0 && left[b] > (a == b) as u16;
            let open: Vec<&[Card; 2]> = list.iter().filter(fits).collect();
            if open.is_empty() {
                break;
            }
            ways *= open.len() as f64;
            *counts += ways;
            open[random.below(open.len())].iter().for_each(|&card| left[card] -= 1);
        }
    }
    counts
}
