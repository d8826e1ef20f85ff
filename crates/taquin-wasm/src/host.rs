//! What the module asks of JavaScript.

use std::time::Duration;

use taquin::Clock;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// Hears of the work inside a turn. It must not throw.
    #[wasm_bindgen(typescript_type = "{ building(share: number): void }")]
    pub type Listener;

    #[wasm_bindgen(method)]
    pub fn building(this: &Listener, share: f64);
}

pub struct HostClock;

impl Clock for HostClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}
