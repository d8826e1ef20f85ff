//! `taquin._native`: the library's types for the Python sources in `python/taquin`, and private to them.
//!
//! Options come as the JSON of a request, and results go back as the command's JSON, so that all front ends have
//! the same checks and the same fields.

mod batch;
mod boards;
mod callbacks;
mod coach;
mod errors;
mod job;
mod picture;
mod proof;
mod request;
mod watch;

use std::ffi::OsString;

use pyo3::prelude::*;

/// The whole command, for `taquin.__main__`. Returns its exit status.
#[pyfunction]
fn run_command(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
    python.detach(|| taquin_cli::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(boards::decode, module)?)?;
    module.add_function(wrap_pyfunction!(boards::lines_of_moves, module)?)?;
    module.add_function(wrap_pyfunction!(picture::is_picture, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_class::<request::Request>()?;
    module.add_class::<boards::Setup>()?;
    module.add_class::<boards::Case>()?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<callbacks::Trusted>()?;
    module.add_class::<coach::Coach>()?;
    module.add_class::<job::Solver>()?;
    module.add_class::<job::Job>()?;
    module.add_class::<picture::Picture>()?;
    module.add_class::<proof::Proof>()?;
    module.add_class::<proof::Unit>()
}
