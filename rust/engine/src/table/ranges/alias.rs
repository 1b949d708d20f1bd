//! Drawing by weight.

/// Walker's alias table, for drawing by weight: an entry is picked evenly, and then kept by its chance
/// or else given up for its other.
fn alias_table(weights: &[f64]) -> Vec<(f64, usize)> {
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

/// The same with each chance out of 2^32. It is empty where all weigh alike.
pub fn rounded_aliases(weights: &[f64]) -> Vec<(u32, u32)> {
    if weights.iter().all(|&weight| weight == weights[0]) {
        return Vec::new();
    }
    let rounded = |(keep, other): (f64, usize)| ((keep * 2_f64.powi(32)) as u32, other as u32);
    alias_table(weights).into_iter().map(rounded).collect()
}
