//! Powers that come out the same on every machine, which those of `powf` do not.

/// A power with an exponent below 2, from square roots alone.
pub(super) fn raised(base: f32, exponent: f32) -> f32 {
    let (bits, mut root, mut power) = ((exponent * 64.0) as u32, base, 1.0);
    for bit in (0..7).rev() {
        power *= if bits >> bit & 1 == 1 { root } else { 1.0 };
        root = root.sqrt();
    }
    power
}
