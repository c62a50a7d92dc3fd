//! Outlines of Python, TypeScript, JavaScript, Rust and Go, from the syntax trees that `code` makes.

mod bodies;
mod go;
mod go_terms;
mod js;
mod js_terms;
mod js_types;
mod python;
mod recorder;
mod rust;
mod rust_terms;
mod term;

pub use self::bodies::without_idle;
use self::recorder::Recorder;
use super::{Declarations, conventions::Conventions, grammar};
use crate::extract::code::{Input, Syntax};

pub fn declarations(path: &str, input: &Input, syntax: Syntax) -> Declarations {
    let recorder = |language| Recorder::new(Conventions::new(language, path));
    match syntax {
        Syntax::Python(module) => python::read(input, module, recorder("python")),
        Syntax::Js(program) => js::read(input, program, recorder("js")),
        Syntax::Rust(file) => rust::read(file, recorder("rust")),
        Syntax::Go(file) => go::read(input, file, recorder("go")),
        Syntax::Grammar(reading) => return grammar::declarations(path, reading),
    }
    .finish()
}
