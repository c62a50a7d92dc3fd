# On a line that the parser refuses, these may be an old edition, an unstable feature or a template, so the file is
# not called broken.
gaps: ["{{", "{%", "$", "...", "~", "[const]", "const impl", "const trait", "impl const", "box ", "gen ", "try", "dyn",
  "yield", "become", "macro ", "default ", "super let", ".match", ".use", "use |", "unsafe<", "&pin", "do ", "reuse ",
  "builtin", "async)", "async,", "async:", "async;", "async(", "await(", "::async", ".async", "for<", "const {",
  "extern ", "pub impl", "auto ", "---", "# "]
# Attributes that neither register an item nor call it. Any other marks an entry point.
inert_attributes: [doc, cfg, allow, warn, deny, forbid, expect, inline, cold, must_use, deprecated, track_caller, derive,
  repr, non_exhaustive, path, macro_use, target_feature, rustfmt, clippy, serde, serde_as, error, command, clap, arg,
  group, structopt, strum, sqlx, schemars, instrument, async_trait, async_recursion, default, builder, pin_project,
  skip_serializing_none, derivative, diesel, enum_dispatch, validate, diagnostic]
test_attributes: [test, bench, rstest, test_case, fixture, quickcheck, proptest, wasm_bindgen_test]
# A `cfg` that only a checking tool sets.
checking_builds: [loom, fuzzing, kani, miri, doc, doctest]
# Dependencies that are listed to be linked or to set features, or that only a macro's output names, by how their
# names start or end.
linked_dependencies: [-sys, -src, openssl, getrandom, workspace-hack, prost, tonic, serde_bytes, js-sys, wasm-bindgen,
  napi, tauri, embassy, defmt, panic-, cortex-m]
# A dependency that the macros of another expand to.
implied_dependencies:
  serde: [tauri, serde_derive, serde_with, serde_repr, schemars, utoipa]
  serde_json: [tauri, schemars, utoipa, rmcp]
  strum: [strum_macros]
  num-traits: [num-derive]
  schemars: [rmcp]
  futures: [rstest]
  log: [test-log]
