//! Counting and numbering arrangements.

/// The ways to choose `k` of `n`, or `u64::MAX` if that is far more than any table could hold.
pub fn binomial(n: usize, k: usize) -> u64 {
    let Some(rest) = n.checked_sub(k) else { return 0 };
    let next = |ways: u64, taken: usize| Some(ways.checked_mul((n - taken) as u64)? / (taken as u64 + 1));
    (0..k.min(rest)).try_fold(1, next).unwrap_or(u64::MAX)
}

/// The arrangements in a row of things that come in groups of equals.
pub fn multinomial(groups: impl Iterator<Item = usize>) -> u64 {
    let add = |(placed, ways): (usize, u64), copies| {
        (placed + copies, ways.saturating_mul(binomial(placed + copies, copies)))
    };
    groups.fold((0, 1), add).1
}

/// The arrangements in a row of a few distinct things.
pub fn factorial(count: usize) -> usize {
    (1..=count).product()
}

/// The rank of distinct values among their permutations. Ascending order has rank 0.
pub fn permutation_rank(values: &[u8]) -> usize {
    let digit = |at: usize| values[at + 1..].iter().filter(|&&later| later < values[at]).count();
    (0..values.len()).fold(0, |rank, at| rank * (values.len() - at) + digit(at))
}
