//! Two players race for gems, on a split screen or on two linked consoles.
