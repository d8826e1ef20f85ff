//! Cuts the solver's module down to a core that a page can load quickly.
//!
//! The core is the same program, in which every function that `web/core-calls.js` does not reach only sets the
//! exported flag `was_cut` and traps. Its worker is then replaced by one with the whole module (see
//! `web/package/remote.ts`). So those calls decide what is downloaded when, and never an answer.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Result;
use walrus::ir::Value;
use walrus::{ConstExpr, GlobalId, Module, ModuleConfig, ModuleGlobals, ValType};

use crate::programs::{output_of, program};

/// Writes `wasm/core_bg.wasm` in the folder of the web page, from `wasm/taquin_bg.wasm`.
pub fn write(web: &Path) -> Result<()> {
    let (whole, core) = (fs::read(web.join("wasm/taquin_bg.wasm"))?, web.join("wasm/core_bg.wasm"));
    let parse = || ModuleConfig::new().generate_producers_section(false).parse(&whole);
    with_flags(parse()?).emit_wasm_file(&core)?;
    let reached = reached_functions(web, &core);
    fs::remove_file(&core)?;
    keeping(parse()?, &reached?).emit_wasm_file(&core)
}

/// Makes each function set a flag, which is exported as `reached NUMBER`.
fn with_flags(mut module: Module) -> Module {
    for (id, function) in module.funcs.iter_local_mut() {
        let flag = new_flag(&mut module.globals);
        module.exports.add(&format!("reached {}", id.index()), flag);
        function.builder_mut().func_body().const_at(0, Value::I32(1)).global_set_at(1, flag);
    }
    module
}

fn new_flag(globals: &mut ModuleGlobals) -> GlobalId {
    globals.add_local(ValType::I32, true, false, ConstExpr::Value(Value::I32(0)))
}

fn reached_functions(web: &Path, flagged: &Path) -> Result<HashSet<usize>> {
    let numbers = output_of(program("node").arg(web.join("core-calls.js")).arg(flagged))?;
    Ok(numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

fn keeping(mut module: Module, reached: &HashSet<usize>) -> Module {
    let was_cut = new_flag(&mut module.globals);
    module.exports.add("was_cut", was_cut);
    for (_, function) in module.funcs.iter_local_mut().filter(|(id, _)| !reached.contains(&id.index())) {
        let mut body = function.builder_mut().func_body();
        body.instrs_mut().clear();
        body.i32_const(1).global_set(was_cut).unreachable();
    }
    walrus::passes::gc::run(&mut module);
    module
}
