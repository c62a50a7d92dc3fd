# What pages say to run, for `drift/missing-command` and `drift/unknown-flag`.

# Beside the `launchers` of `claims.yaml`, these come before the program that they start.
launchers: [ruby, deno, bun, dart, ts-node, perl, pwsh, zsh]
# A program in one of these folders is a dependency's.
borrowed_folders: [node_modules, vendor, .venv, venv, env, .tox, .tools]
# What a hand-written parser says when it turns a word away.
unknown_flag: [unknown option, unknown flag, unknown arg, unknown param, unrecognized option, unrecognized arg,
  unrecognised option, invalid option, unexpected arg, unsupported option, 未知选项, 未知参数, 未知的选项, 未知的参数]
unknown_command: [unknown command, unknown subcommand, unknown action, unrecognized command, unrecognised command,
  invalid command, invalid subcommand, unsupported command, 未知命令, 未知的命令, 未知子命令, 无效命令]
# Slash commands that agents bring themselves.
agents_own: [add-dir, agents, approvals, bashes, btw, bug, clear, code-review, compact, config, context, copy, cost, diff,
  doctor, effort, exit, export, fast, feedback, fork, goal, help, hooks, ide, init, login, logout, loop, mcp, memory, model,
  new, output-style, permissions, plan, plugin, plugins, pr-comments, quit, release-notes, reload-plugins, rename, resume,
  review, rewind, sandbox, schedule, security-review, settings, simplify, skills, stats, status, statusline, tasks,
  terminal-setup, theme, todos, tools, undo, usage, vim]
# A file that reads a command line has one of these.
arguments: [args, argv, $1, "${1", subcommand]
# A line of code with one of these tests for the flag that it spells, and does not pass it to another program.
tests: ["==", "case ", "=>", "when ", includes(, contains(, indexof(, equals(, has(, " in sys.argv", " in args", .on(]
# A page with one of these may give its program the flags of another.
passed_on: [pass-through, passthrough, pass through, passed through, passed to, passed on, passed directly, passes all,
  forwarded, forwards, wrapper, 透传, 传递给, 转发给]
# What a tool's command picks out of the project, by a name that one of its files must spell.
#   after    the name follows one of these words; `:` is Gradle's `:module:task`, and `[` is an extra of the project's own
#   unless   with one of these, it is another project's
#   files    the ends of the paths that may spell it
#   paths    a file or a folder of that name will do too
#   open     the tool or its user may make such a name, so only history can fault it
selectors:
  - { programs: [pnpm, bun, turbo], after: [--filter, -F], noun: package, files: [package.json], paths: true }
  - { programs: [npm, yarn], after: [-w, --workspace, workspace], noun: package, files: [package.json], paths: true }
  - { programs: [turbo], after: [run], noun: task, files: [turbo.json, turbo.jsonc, package.json] }
  - { programs: [playwright], after: [--project], noun: project, files: [.config.ts, .config.js, .config.mjs], open: true }
  - { programs: [cargo], after: [--features, -F], unless: [add, install, binstall], noun: feature, files: [Cargo.toml] }
  - { programs: [uv, poetry, pdm], after: [--extra, --extras, --group, -E, -G], unless: [add, tool], noun: extra or group,
      files: [pyproject.toml] }
  - { programs: [pip, pip3, pipx, uv], after: ["["], noun: extra, files: [pyproject.toml, setup.py, setup.cfg] }
  - { programs: [pytest], after: [-m], noun: marker, files: [.py, pyproject.toml, .ini, setup.cfg] }
  - { programs: [gradle, gradlew, gradlew.bat], after: [":"], noun: module, files: [settings.gradle, settings.gradle.kts], paths: true }
  - { programs: [mvn, mvnw], after: [-pl, --projects], noun: module, files: [pom.xml], paths: true }
  - { programs: [mvn, mvnw], after: [-P], noun: profile, files: [pom.xml, settings.xml] }
  - { programs: [xcodebuild], after: [-scheme], noun: scheme, files: [.pbxproj, Package.swift, Project.swift, project.yml], paths: true }
  - { programs: [cmake, ctest], after: [--preset], noun: preset, files: [CMakePresets.json, presets.json] }
  - { programs: [pio, platformio], after: [-e, --environment], noun: environment, files: [.ini] }
  - { programs: [go], after: [-tags], noun: build tag, files: [.go], open: true }
  - { programs: [docker, docker-compose], after: [--profile], noun: profile, files: [.yml, .yaml] }
