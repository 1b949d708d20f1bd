//! Drawing by weight.

/// Walker's alias table, for drawing by weight: an entry is picked evenly, and then kept by its chance
/// or else given up for its other.
pub fn alias_table(weights: &[f64]) -> Vec<(f64, usize)> {
    let scale = weights.len() as f64 / weights.iter().sum::<f64>();
    let mut table: Vec<_> =
        weights.iter().enumerate().map(|(at, weight)| (weight * scale, at)).collect();
    let (mut light, mut heavy): (Vec<_>, Vec<_>) =
        (0..table.len()).partition(|&i| table[i].0 < 1.0);
    while let (Some(&giver), Some(taker)) = (heavy.last(), light.pop()) {
        table[taker].1 = giver;
        table[giver].0 -= 1.0 - table[taker].0;
        if table[giver].0 < 1.0 {
            light.extend(heavy.pop());
        }
    }
    table
}
