//! The trained networks. Each is unpacked when a board first needs it.

use std::sync::OnceLock;

use super::network::Network;

/// Sides and weights, from the smallest. A web page must stay small, so WebAssembly gets only the first.
const WEIGHTS: &[(usize, &[u8])] = &[
    (5, include_bytes!("network/weights/5x5.bin")),
    #[cfg(not(target_family = "wasm"))]
    (6, include_bytes!("network/weights/6x6.bin")),
    #[cfg(not(target_family = "wasm"))]
    (7, include_bytes!("network/weights/7x7.bin")),
];

/// The longest side that a network serves.
pub(super) const LARGEST_SIDE: usize = WEIGHTS[WEIGHTS.len() - 1].0;

/// The smallest network that serves boards with sides up to `side`.
pub(super) fn network_for(side: usize) -> &'static Network {
    static NETWORKS: [OnceLock<Network>; WEIGHTS.len()] = [const { OnceLock::new() }; WEIGHTS.len()];
    let index = WEIGHTS.iter().position(|&(served, _)| served >= side).expect("the stages leave a small corner");
    NETWORKS[index].get_or_init(|| Network::read(WEIGHTS[index].1))
}
