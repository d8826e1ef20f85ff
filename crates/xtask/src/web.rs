//! Builds the WebAssembly modules, the JavaScript package and the page.

use std::fs;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::core_module;
use crate::programs::{LICENCES, VERSION, cargo, npm, root, run, target_folder};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Each WebAssembly module's crate, and its name in `web/wasm`.
pub const MODULES: [(&str, &str); 2] = [("taquin-wasm", "taquin"), ("taquin-picture-wasm", "picture")];

/// The networks that the solver's module lacks, and that `web/package/networks.ts` fetches from beside it.
const NETWORKS_ON_DEMAND: [&str; 3] = ["6x6.bin", "7x7.bin", "3x12.bin"];
const NETWORKS_FOLDER: &str = "crates/taquin-engine/src/search/finders/network/weights";

pub fn build_modules(is_quick: bool) -> Result<()> {
    let profile = if is_quick { "wasm-quick" } else { "wasm" };
    let packages = MODULES.iter().flat_map(|&(package, _)| ["--package", package]);
    run(cargo().args(["build", "--profile", profile, "--target", TARGET]).args(packages)).with_context(|| {
        format!("a module did not compile; if the target is missing, run `rustup target add {TARGET}`")
    })?;
    let folder = target_folder().join(TARGET).join(profile);
    for (package, name) in MODULES {
        Bindgen::new()
            .input_path(folder.join(package.replace('-', "_")).with_extension("wasm"))
            .out_name(name)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(root().join("web/wasm"))?;
    }
    for name in NETWORKS_ON_DEMAND {
        fs::copy(root().join(NETWORKS_FOLDER).join(name), root().join("web/wasm").join(name))?;
    }
    core_module::write(&root().join("web"))
}

pub fn build(is_quick: bool) -> Result<()> {
    build_modules(is_quick)?;
    let web = root().join("web");
    for licence in LICENCES {
        fs::copy(root().join(licence), web.join(licence))?;
    }
    // The version is written only in Cargo.toml, and the package follows it.
    let manifest: serde_json::Value = serde_json::from_slice(&fs::read(web.join("package.json"))?)?;
    if manifest["version"] != VERSION {
        run(npm().args(["version", "--no-git-tag-version", VERSION]))?;
    }
    let modified = |file: &str| fs::metadata(web.join(file)).and_then(|metadata| metadata.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        run(npm().arg("ci"))?;
    }
    run(npm().args(["run", "build"]))
}

pub fn serve(is_quick: bool, port: u16) -> Result<()> {
    build(is_quick)?;
    run(npm().args(["run", "serve", "--", "--port", &port.to_string()]))
}
