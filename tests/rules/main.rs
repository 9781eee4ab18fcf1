//! The rules, and the files that hold them. Expected answers are worked out on paper, or by a slow method of their own.

mod assaults;
mod bad_input;
mod command_line;
mod commands;
mod common;
mod craft;
mod fighting;
mod firing;
mod fuzz;
mod history;
mod lines;
mod moves;
mod names;
mod notation;
mod order_of_moving;
mod planets;
mod properties;
mod random_play;
mod report;
mod saves;
mod scenarios;
mod shots;
