//! The commands that take a newcomer from nothing to a calculator.

mod importing;
mod new_project;
mod send;
