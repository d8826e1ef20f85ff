//! Reading a board from a photo or a screenshot.

use pyo3::prelude::*;
use taquin_picture::{Corners, ReadOptions};

use crate::errors;
use crate::request::Request;

/// Whether a file begins as a picture does.
#[pyfunction]
pub fn is_picture(file: &[u8]) -> bool {
    taquin_picture::Picture::is_picture(file)
}

#[pyclass(frozen, module = "taquin._native")]
pub struct Picture(taquin_picture::Picture);

#[pymethods]
impl Picture {
    #[classattr]
    const MAX_BYTES: usize = taquin_picture::Picture::MAX_BYTES;

    #[staticmethod]
    fn decode(py: Python<'_>, file: &[u8]) -> PyResult<Picture> {
        py.detach(|| taquin_picture::Picture::decode(file)).map(Picture).map_err(errors::input)
    }

    #[staticmethod]
    fn from_rgba(py: Python<'_>, width: u32, height: u32, rgba: &[u8]) -> PyResult<Picture> {
        py.detach(|| taquin_picture::Picture::from_rgba(width, height, rgba)).map(Picture).map_err(errors::input)
    }

    /// The reading's JSON. Of the request, the size, the goal and `pairs` count.
    fn read(
        &self,
        py: Python<'_>,
        finished: Option<&Picture>,
        corners: Option<&str>,
        request: &Request,
    ) -> PyResult<String> {
        let request = &request.0;
        let options = ReadOptions::new()
            .size(request.size)
            .pairs(request.pairs)
            .goal(request.goal().map_err(errors::refused)?)
            .corners(corners.map(str::parse::<Corners>).transpose().map_err(errors::input)?)
            .finished(finished.map(|finished| finished.0.clone()));
        py.detach(|| taquin_picture::read(&self.0, &options))
            .map(|reading| taquin_wire::to_json(&reading))
            .map_err(errors::input)
    }
}
