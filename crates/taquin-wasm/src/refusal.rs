use std::fmt::Display;

use serde::Serialize;
use taquin::text::Report;
use wasm_bindgen::JsValue;

/// The part of a request that is at fault.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    Board,
    Goal,
    Moves,
    Options,
}

/// Why a request was not carried out. JavaScript catches it as JSON text.
#[derive(Serialize)]
pub struct Refusal {
    input: Input,
    #[serde(flatten)]
    report: Box<Report>,
}

impl Input {
    pub fn refused(self, report: impl Into<Box<Report>>) -> Refusal {
        Refusal { input: self, report: report.into() }
    }

    pub fn error(self, message: impl Display) -> Refusal {
        self.refused(Report::error(message))
    }
}

impl From<taquin::SolveError> for Refusal {
    fn from(error: taquin::SolveError) -> Refusal {
        Input::Options.refused(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> JsValue {
        crate::to_json(&refusal).into()
    }
}
