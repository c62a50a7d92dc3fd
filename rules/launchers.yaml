# How to read the command line of a hook or a server.

# Programs whose first plain argument is a script.
interpreters: [bash, sh, zsh, source, ".", node, python, python2, python3, ruby, perl, php, pwsh, powershell, tsx,
  ts-node, bun, deno]
# Their script needs no extension.
shells: [bash, sh, zsh]
# Words that pass the rest of the line on.
wrappers: [env, exec, uv, npx, bunx, pnpm, poetry, run, nohup]
inline_flags: ["-c", "-e", "-m", "-p", "-lc", "--eval", "-Command"]
folder_flags: ["--directory", "--cwd", "--dir", "-C"]
# The rest of the line runs in a package, wherever that is.
package_flags: ["--filter", "-F", "--workspace", "--prefix", "--package", "--from"]
flags_with_value: ["--with", "--python", "--project", "--import", "--require", "-r", "--loader", "--env-file"]
script_extensions: [sh, bash, zsh, js, mjs, cjs, ts, mts, py, rb, pl, php, ps1]
# A line with one of these decides for itself what to do about a missing file.
guards: ["[", "[[", test, if, for, case, while, command, which, type]
