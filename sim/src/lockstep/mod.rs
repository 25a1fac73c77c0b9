//! Plays a game natively and on the bench, move for move.
