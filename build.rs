//! Turns `rules/**/*.yaml` into JSON: a broken rule fails the build, and no run pays for YAML.

use std::{env, error::Error, fs, path::Path};

use serde_json::{Map, Value};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    convert(Path::new("rules"), &Path::new(&env::var("OUT_DIR")?).join("rules"))?;
    Ok(())
}

/// Writes `NAME.json` for each file, and for each folder an object of its files by name.
fn convert(source: &Path, output: &Path) -> Result<Value, Box<dyn Error>> {
    let value = if source.is_dir() {
        fs::create_dir_all(output)?;
        let mut paths = fs::read_dir(source)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        paths.retain(|path| path.is_dir() || path.extension().is_some_and(|it| it == "yaml"));
        paths.sort();
        let mut members = Map::new();
        for path in paths {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            members.insert(name.to_string(), convert(&path, &output.join(&*name))?);
        }
        Value::Object(members)
    } else {
        serde_saphyr::from_str(&fs::read_to_string(source)?)
            .map_err(|error| format!("{}: {error}", source.display()))?
    };
    fs::write(output.with_extension("json"), value.to_string())?;
    Ok(value)
}
