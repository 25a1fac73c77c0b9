//! Decides how a game is shown and controlled on a board.
