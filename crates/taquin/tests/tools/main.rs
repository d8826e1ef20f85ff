//! The tools and the textbook searches, against exhaustive search of small puzzles.

mod coach;
mod labels;
mod moves;
mod oracle;
mod own_heuristic;
mod reports;
mod scramble;
mod stages;
mod textbook;
