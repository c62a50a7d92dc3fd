#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| entropy_fuzz::declarations(input));
