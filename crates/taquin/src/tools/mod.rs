//! For players and game makers: scrambles, hints, coaching and pictures.
