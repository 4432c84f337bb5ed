//! Dice pools, kept symbolic until a statistic is asked of them.
