//! Bytes to facts: the outline of a source file, what changed in it, and the contents of a class file.

pub mod access;
pub mod body;
pub(crate) mod calls;
pub mod classfile;
pub(crate) mod constants;
mod cursor;
pub mod diff;
pub mod digest;
pub mod excerpt;
pub mod facts;
mod generics;
mod guard;
pub mod hunks;
pub mod kotlin;
pub mod lexer;
mod lines;
pub mod mutations;
pub mod operands;
pub mod outline;
mod scanner;
mod source;
pub mod splice;
mod strings;
mod unit_words;
mod units;
pub mod usage;
pub mod words;

pub use source::{Language, Source};
pub(crate) use unit_words::UnitWords;
pub use units::{Class, Unit};
