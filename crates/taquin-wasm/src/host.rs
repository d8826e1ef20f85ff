//! What the module asks of JavaScript.

use std::time::Duration;

use taquin::{Clock, Event, Options, OwnHeuristic};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    /// The caller's functions, which hear of the work inside a turn. They must not throw.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "{
        readonly hasHeuristic: boolean;
        readonly hasTrace: boolean;
        building(table: string, share: number): void;
        estimate(board: string): number | undefined;
        expanded(json: string): void;
    }")]
    pub type Callbacks;

    #[wasm_bindgen(method)]
    fn building(this: &Callbacks, table: &str, share: f64);

    #[wasm_bindgen(method, getter, js_name = hasHeuristic)]
    fn has_heuristic(this: &Callbacks) -> bool;

    /// Nothing if the caller's heuristic failed.
    #[wasm_bindgen(method)]
    fn estimate(this: &Callbacks, board: &str) -> Option<f64>;

    #[wasm_bindgen(method, getter, js_name = hasTrace)]
    fn has_trace(this: &Callbacks) -> bool;

    #[wasm_bindgen(method)]
    fn expanded(this: &Callbacks, json: &str);
}

impl Callbacks {
    /// The caller's heuristic. JavaScript keeps what it throws, and throws that in place of the search's error.
    pub(crate) fn heuristic(&self) -> OwnHeuristic {
        let callbacks = self.clone();
        OwnHeuristic::fallible(move |board| callbacks.estimate(&board.to_string()).ok_or("it threw an error"))
    }

    /// Makes a search call these functions.
    pub(crate) fn attach(self, mut options: Options) -> Options {
        if self.has_heuristic() {
            options = options.own_heuristic(self.heuristic());
        }
        if self.has_trace() {
            let callbacks = self.clone();
            options = options.trace(move |expansion| callbacks.expanded(&taquin_wire::to_json(expansion)));
        }
        options.observer(move |event| {
            if let Event::Building { table, share, .. } = event {
                self.building(table, *share);
            }
        })
    }
}

pub struct HostClock;

impl Clock for HostClock {
    fn now(&self) -> Duration {
        Duration::from_secs_f64(milliseconds() / 1000.0)
    }
}
