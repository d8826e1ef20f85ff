//! The library's refusals as the package's exceptions.

use std::fmt::Display;

use pyo3::prelude::*;
use taquin::{Culprit, Dialect};
use taquin_wire::{Refusal, to_json};

/// The exception that `taquin._errors.refused` makes of a refusal.
pub fn refused(refusal: impl Into<Refusal>) -> PyErr {
    let refusal: Refusal = refusal.into();
    let arguments = (refusal.python_class(), report(&refusal), refusal.culprit() == Culprit::Goal);
    Python::attach(|py| {
        let make = || py.import("taquin._errors")?.call_method1("refused", arguments);
        make().map_or_else(|error| error, PyErr::from_value)
    })
}

/// The JSON that stands in for an answer.
pub fn report(refusal: &Refusal) -> String {
    to_json(&refusal.report(Dialect::Python))
}

pub fn input(cause: impl Display) -> PyErr {
    refused(Refusal::other(Culprit::Options, cause))
}
