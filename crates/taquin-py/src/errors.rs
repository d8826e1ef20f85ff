//! The library's refusals as the package's exceptions. [`Refusal::python_class`] alone picks the class.

use std::fmt::Display;

use pyo3::prelude::*;
use taquin::{Culprit, Dialect};
use taquin_wire::{Refusal, to_json};

/// The exception that `taquin._errors.refused` makes of a refusal.
pub fn refused(refusal: impl Into<Refusal>) -> PyErr {
    let refusal: Refusal = refusal.into();
    let report = to_json(&refusal.report(Dialect::Python));
    let arguments = (refusal.python_class(), report, refusal.culprit() == Culprit::Goal);
    Python::attach(|py| {
        let make = || py.import("taquin._errors")?.call_method1("refused", arguments);
        make().map_or_else(|error| error, PyErr::from_value)
    })
}

/// For a bad argument that the library never sees.
pub fn input(cause: impl Display) -> PyErr {
    refused(Refusal::other(Culprit::Options, cause))
}
