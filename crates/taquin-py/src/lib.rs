//! `taquin._native`: the library's types for the Python sources in `python/taquin`, and private to them.
//!
//! Results cross as the command's JSON, so that both front ends have the same fields.

mod errors;
mod job;
mod proof;
mod setup;
mod solver;
mod store;

use pyo3::prelude::*;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(setup::decode, module)?)?;
    module.add_class::<setup::Setup>()?;
    module.add_class::<setup::Entry>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<solver::Solver>()?;
    module.add_class::<proof::Proof>()?;
    module.add_class::<proof::Unit>()
}
