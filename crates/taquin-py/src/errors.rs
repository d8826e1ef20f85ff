//! The library's errors as the package's exceptions.

use pyo3::PyErr;
use taquin::SolveError;
use taquin::text::{Report, Verdict};
use taquin::tools::ScrambleError;

pyo3::import_exception!(taquin._errors, CheckpointError);
pyo3::import_exception!(taquin._errors, ClusterError);
pyo3::import_exception!(taquin._errors, InputError);
pyo3::import_exception!(taquin._errors, LimitError);
pyo3::import_exception!(taquin._errors, TaquinError);
pyo3::import_exception!(taquin._errors, UnsolvableError);

pub fn input(cause: impl ToString) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub fn refused(report: &Report) -> PyErr {
    let arguments = (report.to_string(), report.line);
    match report.status {
        Verdict::Unsolvable => UnsolvableError::new_err(arguments),
        _ => InputError::new_err(arguments),
    }
}

pub fn solving(error: SolveError) -> PyErr {
    let message = error.to_string();
    match error {
        SolveError::Options(_) => InputError::new_err(message),
        SolveError::Checkpoint(_) => CheckpointError::new_err(message),
        SolveError::Work(_) => ClusterError::new_err(message),
        SolveError::Stopped(_) => LimitError::new_err(message),
        _ => TaquinError::new_err(message),
    }
}

pub fn scrambling(error: ScrambleError) -> PyErr {
    match error {
        ScrambleError::Solve(error) => solving(error),
        ScrambleError::NotFound { .. } => LimitError::new_err(error.to_string()),
        _ => input(error),
    }
}
