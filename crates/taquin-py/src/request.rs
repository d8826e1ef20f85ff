//! The options of a call.

use pyo3::prelude::*;
use taquin::text::Dialect;
use taquin_wire as wire;

use crate::errors;

/// Options whose values have been checked, with those that Python itself must know.
#[pyclass(frozen, module = "taquin._native")]
pub struct Request(pub wire::Request);

#[pymethods]
impl Request {
    #[new]
    fn new(json: &str) -> PyResult<Request> {
        let request = wire::Request::from_json(json, Dialect::Python).map_err(errors::refused)?;
        request.options().map_err(errors::refused)?;
        Ok(Request(request))
    }

    #[getter]
    fn threads(&self) -> Option<usize> {
        self.0.threads.map(usize::from)
    }

    #[getter]
    fn memory(&self) -> Option<u64> {
        self.0.memory
    }

    #[getter]
    fn time_limit(&self) -> Option<f64> {
        self.0.time_limit.map(|limit| limit.as_secs_f64())
    }

    /// Makes a call that needs no tables on the request's own board.
    fn call(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        py.detach(|| wire::Session::new(self.0.clone())?.call(name)).map_err(errors::refused)
    }
}
