//! The model of taquin: what a puzzle is, with no search and no file formats.
//!
//! A [`Board`] is an arrangement of tiles, and a [`Move`] slides one of them. A [`Puzzle`] is a start, a [`Goal`] that
//! it can reach, and the rules. Only [`Puzzle::replay`] makes a [`Solution`], so every solution has been played through.
//! An [`Obstacle`] says why a goal is out of reach. [`grid`] has the geometry that tables and searches share.
//!
//! Programs use the crate `taquin`, which has the names that are promised. Any other may change in any release.

pub mod grid;
mod puzzle;

pub use puzzle::*;
