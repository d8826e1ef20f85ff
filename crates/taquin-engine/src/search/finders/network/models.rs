//! The trained networks. Each is unpacked when a board first needs it.

use std::sync::OnceLock;

use super::Network;

/// Widths, heights and weights, from the lowest. A web page must stay small, so WebAssembly gets only the first.
const WEIGHTS: &[(usize, usize, &[u8])] = &[
    (5, 5, include_bytes!("weights/5x5.bin")),
    #[cfg(not(target_family = "wasm"))]
    (6, 6, include_bytes!("weights/6x6.bin")),
    #[cfg(not(target_family = "wasm"))]
    (7, 7, include_bytes!("weights/7x7.bin")),
    #[cfg(not(target_family = "wasm"))]
    (3, 12, include_bytes!("weights/3x12.bin")),
];

/// The longest side of the largest corner that a network serves, on a board of this width.
pub(crate) fn corner_side(board_width: usize) -> usize {
    let serving = WEIGHTS.iter().filter(|&&(width, height, _)| width >= board_width.min(height));
    serving.map(|&(_, height, _)| height).max().expect("a square network serves a corner of every board")
}

/// The first network that serves a board of this size.
pub(crate) fn network_for(width: usize, height: usize) -> &'static Network {
    static NETWORKS: [OnceLock<Network>; WEIGHTS.len()] = [const { OnceLock::new() }; WEIGHTS.len()];
    let index = WEIGHTS.iter().position(|&(wide, high, _)| wide >= width && high >= height);
    let index = index.expect("the stages leave a small corner");
    NETWORKS[index].get_or_init(|| Network::read(WEIGHTS[index].2))
}
