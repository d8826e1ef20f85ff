//! `cargo xtask`: builds and serves the web page and the JavaScript package.

mod core_module;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "\
cargo xtask web           build the page into web/dist, and the package that `npm pack` packs in web/
cargo xtask serve [PORT]  build them, then serve the page on 127.0.0.1 (default port: 8015)
cargo xtask wasm          build only the WebAssembly modules, into web/wasm

With --quick, the modules build in a fraction of the time, and are larger and slower.";

const TARGET: &str = "wasm32-unknown-unknown";

/// Each WebAssembly module's crate, and its name in `web/wasm`.
const MODULES: [(&str, &str); 2] = [("taquin-wasm", "taquin"), ("taquin-picture-wasm", "picture")];

/// The networks that the solver's module lacks, and that `web/package/networks.ts` fetches from beside it.
const NETWORKS_ON_DEMAND: [&str; 3] = ["6x6.bin", "7x7.bin", "3x12.bin"];
const NETWORKS_FOLDER: &str = "crates/taquin-engine/src/search/finders/network/weights";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (quick, words): (Vec<&str>, _) = arguments.iter().map(String::as_str).partition(|&word| word == "--quick");
    match run(&words, if quick.is_empty() { "wasm" } else { "wasm-quick" }) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(words: &[&str], profile: &str) -> Result<()> {
    match words {
        ["wasm"] => build_modules(profile),
        ["web"] => build_all(profile),
        ["serve"] => serve(profile, 8015),
        ["serve", port] => serve(profile, port.parse().with_context(|| format!("`{port}` is not a port"))?),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("the tasks are:\n{USAGE}"),
    }
}

fn build_modules(profile: &str) -> Result<()> {
    let folder = compile(profile)?;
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

fn build_all(profile: &str) -> Result<()> {
    build_modules(profile)?;
    let web = root().join("web");
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), web.join(licence))?;
    }
    let modified = |file: &str| fs::metadata(web.join(file)).and_then(|metadata| metadata.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&["ci"])?;
    }
    npm(&["run", "build"])
}

fn serve(profile: &str, port: u16) -> Result<()> {
    build_all(profile)?;
    npm(&["run", "serve", "--", "--port", &port.to_string()])
}

/// Compiles the WebAssembly modules, and gives their folder.
fn compile(profile: &str) -> Result<PathBuf> {
    let folder = root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(root())
        .args(["build", "--profile", profile, "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .args(MODULES.iter().flat_map(|&(package, _)| ["--package", package]))
        .status()
        .context("cargo did not start")?;
    ensure!(status.success(), "a module did not compile; if the target is missing, run `rustup target add {TARGET}`");
    Ok(folder.join(TARGET).join(profile))
}

fn npm(arguments: &[&str]) -> Result<()> {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .current_dir(root().join("web"))
        .args(arguments)
        .status()
        .context("npm did not start; the page needs Node.js 20.19 or later")?;
    ensure!(status.success(), "`npm {}` failed", arguments.join(" "));
    Ok(())
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders below the root")
}
