//! The targets of a Makefile and the recipes of a justfile.

#[derive(Debug, Default)]
pub struct Recipes {
    /// A name with `%` or `$` is a pattern.
    pub names: Vec<String>,
    /// Other files whose recipes count too, as written.
    pub includes: Vec<String>,
}

impl Recipes {
    pub fn of_makefile(text: &str) -> Self {
        let mut recipes = Self::default();
        for line in text.lines().filter(|line| !line.starts_with(['\t', '#'])).map(str::trim) {
            match (line.split_once(' '), line.split_once(':')) {
                (Some(("include" | "-include" | "sinclude", files)), _) => {
                    recipes.includes.extend(files.split_whitespace().map(Into::into))
                }
                _ if line.contains("$(eval") => recipes.names.push("%".into()),
                // `.PHONY` promises a name, but gives it nothing to do.
                (_, Some((targets, rest)))
                    if !targets.contains('=') && !rest.trim_start_matches(':').starts_with('=') =>
                {
                    let name = |target: &str| if target == ".DEFAULT" { "%".into() } else { target.to_owned() };
                    recipes.names.extend(targets.split_whitespace().map(name).filter(|it| !it.starts_with('.')));
                }
                _ => {}
            }
        }
        recipes
    }

    pub fn of_justfile(text: &str) -> Self {
        let mut recipes = Self::default();
        for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#', '['])) {
            let mut words = line.split([' ', ':']).filter(|word| !word.is_empty());
            match (words.next(), words.next()) {
                (Some("import" | "import?"), Some(file)) => {
                    recipes.includes.push(file.trim_matches(['"', '\'']).into())
                }
                (Some("alias" | "mod" | "mod?"), Some(name)) if name != "=" => recipes.names.push(name.into()),
                (Some("set"), Some("fallback")) => recipes.names.push("%".into()),
                (Some(name), _) if line.contains(':') && !line.contains(":=") => {
                    recipes.names.push(name.trim_start_matches('@').into())
                }
                _ => {}
            }
        }
        recipes
    }

    pub fn has(&self, wanted: &str) -> bool {
        self.names.iter().any(|name| match (name.find(['%', '$']), name.rfind(['%', ')', '}'])) {
            (Some(start), Some(end)) => wanted.starts_with(&name[..start]) && wanted.ends_with(&name[end + 1..]),
            _ => name == wanted,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_and_promises_are_not_targets() {
        let make = Recipes::of_makefile(".PHONY: gone\nCC := cc\nURL = a:b\nbuild test: deps\n\techo x: y\nrun-%:\n");
        assert_eq!(make.names, ["build", "test", "run-%"]);
        assert!(make.has("run-api") && !make.has("gone"));
        let just = Recipes::of_justfile("v := \"1\"\nalias t := test\n@test arg=\"a\": build\n  cargo test\n");
        assert_eq!(just.names, ["t", "test"]);
    }
}
