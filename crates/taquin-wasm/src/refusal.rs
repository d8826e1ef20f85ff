use taquin_wire::Refusal;
use wasm_bindgen::JsValue;

/// A refusal on its way to JavaScript, which catches it as JSON text.
pub struct Thrown(Refusal);

impl<E: Into<Refusal>> From<E> for Thrown {
    fn from(error: E) -> Thrown {
        Thrown(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(refusal): Thrown) -> JsValue {
        refusal.to_javascript().into()
    }
}
