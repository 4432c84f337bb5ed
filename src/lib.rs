//! Exact odds for Werewolf villages and tabletop dice.

mod answer;
mod base;
mod dice;
mod eval;
mod game;
mod lower;
mod prob;
mod report;
mod syntax;
mod village;
