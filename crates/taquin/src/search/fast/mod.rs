//! The fast prover: batched IDA* over one-bit pattern tables, for plain puzzles of up to 25 cells.
