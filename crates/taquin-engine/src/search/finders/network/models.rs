//! The trained networks. Each is unpacked when a board first needs it.

use std::sync::OnceLock;

use super::Network;

/// Widths and heights, from the lowest.
const SIZES: [(usize, usize); 4] = [(5, 5), (6, 6), (7, 7), (3, 12)];

/// The weights for those sizes. A web page must stay small, so WebAssembly has only the first, and is handed the others.
const BUILT_IN: &[&[u8]] = &[
    include_bytes!("weights/5x5.bin"),
    #[cfg(not(target_family = "wasm"))]
    include_bytes!("weights/6x6.bin"),
    #[cfg(not(target_family = "wasm"))]
    include_bytes!("weights/7x7.bin"),
    #[cfg(not(target_family = "wasm"))]
    include_bytes!("weights/3x12.bin"),
];

static NETWORKS: [OnceLock<Network>; SIZES.len()] = [const { OnceLock::new() }; SIZES.len()];

/// The places in [`SIZES`] of the networks that can be used now.
fn at_hand() -> impl Iterator<Item = usize> {
    (0..SIZES.len()).filter(|&index| index < BUILT_IN.len() || NETWORKS[index].get().is_some())
}

/// The longest side of the largest corner that a network serves, on a board of this width.
pub(crate) fn corner_side(board_width: usize) -> usize {
    corner_side_among(at_hand(), board_width)
}

fn corner_side_among(networks: impl Iterator<Item = usize>, board_width: usize) -> usize {
    let serving = networks.map(|index| SIZES[index]).filter(|&(width, height)| width >= board_width.min(height));
    serving.map(|(_, height)| height).max().expect("a square network serves a corner of every board")
}

fn first_serving(mut networks: impl Iterator<Item = usize>, width: usize, height: usize) -> usize {
    let serves = |&index: &usize| SIZES[index].0 >= width && SIZES[index].1 >= height;
    networks.find(serves).expect("the stages leave a small corner")
}

/// The first network that serves a board of this size.
pub(crate) fn network_for(width: usize, height: usize) -> &'static Network {
    let index = first_serving(at_hand(), width, height);
    NETWORKS[index].get_or_init(|| Network::read(BUILT_IN[index]))
}

/// The networks that are not built in. Without its network, a board is solved with a smaller one.
pub mod on_demand {
    use taquin_model::Size;

    use super::super::{MAGIC, UNITS};
    use super::{NETWORKS, Network, SIZES, at_hand, corner_side_among, first_serving};

    /// The name of the network that suits boards of this size, such as `7x7`, unless it is at hand.
    pub fn missing(size: Size) -> Option<String> {
        let (width, height) = (size.width().min(size.height()), size.width().max(size.height()));
        let side = corner_side_among(0..SIZES.len(), width);
        let index = first_serving(0..SIZES.len(), width.min(side), height.min(side));
        let (width, height) = SIZES[index];
        at_hand().all(|known| known != index).then(|| format!("{width}x{height}"))
    }

    /// Takes a file of weights. Any other file is ignored, since some hosts answer every address with a page.
    pub fn add(file: &[u8]) {
        for ((width, height), network) in SIZES.into_iter().zip(&NETWORKS) {
            let (head, cells) = ([MAGIC, &[width as u8, height as u8]].concat(), width * height);
            let words = UNITS + cells * UNITS + cells * cells;
            if file.starts_with(&head) && file.len() == head.len() + cells * cells * UNITS + 2 * words {
                network.get_or_init(|| Network::read(file));
            }
        }
    }
}
