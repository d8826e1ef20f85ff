//! Reading and writing boards, moves and answers.
