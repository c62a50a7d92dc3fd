# What the claim engine takes for a name, and what it leaves alone.
# A word with one of these endings is a file name.
extensions: [md, mdx, mdc, rst, txt, adoc, py, pyi, ipynb, js, jsx, mjs, cjs, ts, tsx, mts, cts, vue, svelte, astro, rs,
  go, java, kt, kts, swift, c, h, cc, cpp, hpp, cs, rb, php, ex, exs, lua, dart, scala, zig, sh, bash, zsh, ps1, bat,
  cmd, sql, proto, graphql, prisma, tf, nix, json, jsonc, json5, jsonl, yaml, yml, toml, ini, cfg, conf, env, xml, csv,
  tsv, lock, mod, html, css, scss, less, svg, png, jpg, jpeg, gif, webp, ico, pdf, log, db, sqlite, gradle, mk, j2, tmpl,
  plist, example, service, dockerfile, gemspec, csproj, sln, slnx, xcodeproj, xaml, razor, cshtml, erb, rake, twig, cmake, graphqls]
# Source code, which people write and programs do not.
source_extensions: [py, pyi, js, jsx, mjs, cjs, ts, tsx, mts, cts, vue, svelte, astro, rs, go, java, kt, kts, swift, c, h,
  cc, cpp, hpp, cxx, ino, m, mm, cs, fs, rb, rake, erb, php, dart, scala, groovy, ex, exs, lua, zig, sh, bash, zsh, ps1]
hash_comment_extensions: [rb, rake, ex, exs, sh, bash, zsh, ps1]
# The extension of the source in a code block, by the block's language.
language_extensions: { python: py, py: py, python3: py, pycon: py, javascript: jsx, js: jsx, jsx: jsx, typescript: ts, ts: ts,
  tsx: tsx, rust: rs, rs: rs, go: go, golang: go, java: java, kotlin: kt, kt: kt, csharp: cs, cs: cs, "c#": cs, swift: swift,
  dart: dart, ruby: rb, rb: rb, php: php, c: c, cpp: cpp, "c++": cpp, sql: sql, prisma: prisma, graphql: graphql,
  proto: proto, protobuf: proto }
# With one of these added to its name, a file is there to be copied to that name.
template_marks: [example, sample, template, dist, tmpl]
bare_names: [Makefile, Dockerfile, Justfile, justfile, Procfile, Gemfile, Rakefile, Jenkinsfile, Vagrantfile, LICENSE]
# Names that any project has: alone, they do not say which file is meant, or whose.
generic_names: [index, main, app, mod, lib, init, __init__, __main__, config, settings, setup, conftest, server, client,
  page, layout, route, routes, style, styles, utils, types, test, script, package, package-lock, pnpm-lock, yarn, bun,
  poetry, uv, cargo, go, pyproject, requirements, tsconfig, jsconfig, manifest, readme, changelog, license, skill.md,
  claude.md, agents.md, gemini.md, memory.md, cli, sdk, spec, tasks, plan, design, prompt, makefile, dockerfile, docker-compose, compose, env, mcp.json, gitignore, npmrc, eslintrc,
  prettierrc, babelrc, eslint, prettier, babel, vite, vitest, jest, webpack, rollup, next, tailwind, postcss, deno, tox,
  pytest, wrangler, data, schema, models, views, urls, api, src, dist, build, docs, tests, public, scripts, bin, assets]
# Parts of a name that stand for any.
placeholder_words: [foo, bar, baz, qux, xxx, xx, x, "y", xyz, abc, nnn, nnnn, yyyy, my, your, some, example, sample,
  placeholder, specific, whatever, something, anything, filename, dirname, mymodule, myapp, myproject, mypackage,
  myfile, myfeature, newprovider, newlang, mycomponent, componentname, modulename, featurename, newfeature]
placeholder_parts: [file, name, path, folder, dir, directory, module, feature, component, project, package, new, old,
  other, a, b, c, file1, file2, --flag, --flags, --option, --options, owner, repo, user, username, url, link, test_file, new-feature, new_feature, hello,
  pascalcase, camelcase, snake_case, kebab-case]
# `lowerCamelCase` names a style.
style_names: [camel, pascal, snake, kebab]
# Folders that builds and tools make.
built_folders: [dist, build, out, target, node_modules, coverage, htmlcov, .next, .nuxt, .venv, venv, .git, tmp, temp,
  .cache, __pycache__, logs, _build, _site, .turbo, output, vendor, bin, __snapshots__, scratch]
# A page so named is a record, whatever its form.
changelog_names: [changelog, changelogs, CHANGES, HISTORY, NEWS, RELEASES, release-notes, releasenotes, release_notes,
  RELEASE_NOTES, RELEASE-NOTES, CONTRIBUTORS, AUTHORS, CREDITS, whats-new, blog, devlog, worklog, 更新日志, 变更日志]
# So is every page in a folder so named, where each page tells of one change or one day.
record_folders: [changelog, changelogs, changeset, changesets, releases, release-notes, release_notes, adr, adrs, decisions,
  rfc, rfcs, proposals, plans, prd, prds, prp, prps, specs, postmortems, retrospectives, retros, blog, blogs, _posts, posts,
  journal, handoffs, stories, epics, tickets, sprints, completed, done, versioned_docs, thoughts, specstory, incidents,
  spikes, chats, transcripts, conversations, clippings, brainstorms, changes, 计划, 复盘]
# What lies below one of these was set aside. A move there is no successor.
archive_folders: [archive, archives, archived, _archive, _archived, attic, deprecated, legacy, old, obsolete, backup, backups,
  bak, orig, trash, 归档, 备份, 废弃]
# With one of these words in its path, a page may be a plan or working notes. Its form and history say whether it is.
notes_words: [changes, history, news, plan, planning, roadmap, todo, todos, backlog, decision, proposal, spec, postmortem,
  retrospective, retro, log, logs, sessions, handoff, handover, migration, migrations, migrating, upgrade, upgrading, report,
  reports, review, reviews, audit, audits, analysis, investigation, research, findings, task, tasks, issues, sprint, milestones,
  phase, progress, draft, drafts, ideas, brainstorm, strategy, summary, assessment, evaluation, implementation, refactor,
  refactoring, fixes, exploration, experiments, improvements, redesign, future, design, designs, specification, notes, results,
  scratch, wip, prompt, prompts, temp, lessons, vision, 变更, 计划, 报告, 方案, 日志, 复盘, 设计]
# A page with one of these at the end of its title, or with two of those as headings, is about one change.
record_title_words: [draft, plan, proposal, redesign, decision, postmortem, retrospective, report, investigation, rfc, adr,
  findings, summary, roadmap, 报告, 方案, 计划, 总结, 复盘]
record_headings: [problem, the problem, problem statement, solution, the solution, proposed solution, motivation, decision,
  alternatives, alternatives considered, changes made, what changed, root cause, before, after, open questions, goals,
  non-goals, background, scope, out of scope, acceptance criteria, risks, 背景, 目标, 非目标, 验收标准,
  rationale, implementation plan, 问题描述, 解决方案, 修改内容, 根本原因, 问题分析]
# Before a number in its path or title, one of these makes a page that of one piece of work.
work_items: [story, epic, sprint, phase, task, issue, ticket, milestone, pr, rfc, adr, bug, iteration]
# What a page says at its top once it no longer holds.
withdrawal_marks: [SUPERSEDED, OBSOLETE, Superseded by, superseded by, 已过时, 已作废, 已被取代]
# A page with one of these words in its path is for those who work on the project.
contributor_words: [contributing, contribute, contributor, contributors, hacking, releasing, maintainers, maintaining]
# Manuals use these words too, so the page must be at the root or name the project's own files.
guide_words: [development, developing, developer, architecture, testing, security, internals, dev]
record_statuses: [draft, proposed, accepted, implemented, completed, complete, done, superseded, deprecated, archived,
  obsolete, rejected, planned, historical, approved, shipped, resolved, in progress]
# A folder with one of these is a docs site, with routing of its own.
site_markers: [mkdocs., docusaurus.config., .vitepress, .vuepress, book.toml, _config.yml, hugo., astro.config.,
  next.config., nuxt.config., mint.json, docs.json, conf.py, _sidebar.md, .gitbook.yaml, SUMMARY.md, sidebars.,
  rspress.config., vocs.config., gatsby-config., source.config., zensical.toml, _quarto.yml, docs.yml, retype.yml,
  svelte.config., .eleventy., eleventy.config., _meta., docfx.json, toc.yml]
trunk_branches: [main, master, develop, development, dev, trunk, staging, next, production, stable, canary]
shell_languages: [bash, sh, shell, zsh, fish, console, terminal, shell-session, shellsession, powershell, pwsh, ps1, cmd,
  bat, shellscript]
# Blocks in these show text for somewhere else.
sample_languages: [markdown, md, mdx, diff, patch, html, xml, output, log, prompt, gitignore, http, csv]
# Programs whose first plain argument is a script to run.
interpreters: [python, python3, py, node, bash, sh, zsh, source, ".", tsx, ts-node, bun, deno, ruby, perl, php, pwsh, pytest,
  vitest, jest]
# Words that only start the real command.
wrappers: [sudo, time, env, exec, command, nohup, npx, bunx, uvx, pnpx, xvfb-run]
# Programs whose arguments need not exist yet, or any more.
writers: [touch, mkdir, rm, rmdir, tee, ln, mv, vim, vi, nano, code, echo, printf, test, "[", "[[", curl, wget, tar, zip,
  unzip, git, gh, docker, ssh, scp, rsync, kubectl, export, if, for, while, find]
# Subcommands that each package manager has itself, so they need no script.
npm_builtins: [access, add, add-user, approve-builds, audit, bin, build-script, cache, cat-file, catalog, check, ci, clean-install,
  completion, config, constraints, create, dedupe, deploy, dlx, doctor, env, exec, explain, fetch, find-hash, global, help, i,
  import, info, init, install, install-test, licenses, link, list, ll, ln, login, logout, ls, node, npm, outdated, owner,
  pack, patch, patch-commit, patch-remove, pkg, plugin, pm, prune, publish, rb, rebuild, recursive, remove, repl, rm, root,
  search, self-update, server, set, setup, store, tag, un, uninstall, unlink, unplug, up, update, upgrade,
  upgrade-interactive, version, view, whoami, why, workspace, workspaces, x]
# Scripts that any project has, so a manual may mean the reader's.
common_scripts: [build, dev, start, test, tests, lint, format, fmt, clean, install, preview, serve, deploy, watch, check,
  typecheck, type-check, run, all, generate, release, e2e, coverage, "test:unit", "test:e2e", "test:watch"]
# Words that bring in a name in a code block.
defining_words: [def, class, function, fn, func, type, struct, interface, enum, trait, const, let, var, static, ref, mod,
  namespace, val, fun, record, protocol, EXISTS, TABLE]
# Other programs and libraries read the variables that start so, whether or not the project does.
foreign_prefixes: [GITHUB, GH, GITLAB, CI, AWS, AZURE, GOOGLE, GCP, NODE, PYTHON, PIP, UV, RUST, CARGO, DOCKER, XDG, OTEL,
  ANTHROPIC, CLAUDE, OPENAI, GEMINI, HF, LANGCHAIN, LANGSMITH, FORCE, "NO", HTTP, HTTPS, ALL, SSL, LD, LC, GIT, SSH, CUDA,
  CLICOLOR]
# A bundler hands the variables that start so to the project's own code.
public_prefixes: [NEXT_PUBLIC_, NUXT_PUBLIC_, EXPO_PUBLIC_, REACT_APP_, VUE_APP_, VITE_]
# A source file with one of these words builds the names of environment variables from its settings' fields.
prefixing_words: [env_prefix, envPrefix, SetEnvPrefix, AutomaticEnv, ENV_PREFIX, with_prefix, auto_envvar_prefix, envconfig]
# A library of this name is a client, whose version says nothing of the server's.
servers: [mysql, postgres, postgresql, redis, mongodb, sqlite, meilisearch, elasticsearch, docker, neo4j, ollama, clickhouse]
# What a site generator pulls text or headings into a page with.
include_marks: ["{{#include", "--8<--", "\n::: ", "{% include", "{include}", "@include:", "\nref: ", "[[autodoc]]",
  "{eval-rst}", "{{< include", "{{% include", "':include"]
# Old code in a folder or file so named held the names of examples and libraries, not the project's own.
aside_folders: [docs, testing, .vitepress, .vuepress, website, dist, bundled, .smithery, examples]
# After a version, these show that it names a style or a release, or is a count.
version_nouns: [syntax, style, spaces, feature, features, changes, adds, added, introduces, introduced, disables, enables,
  removes, removed, changed, deprecates, docs, documentation, migration, times]
# Before a version, these show that it dates something.
version_prepositions: [in, since, from, before, until, for, to, of, than, below, under]
# The name in a manifest, by the name on a page.
version_names: { nodejs: node, golang: go, python3: python, cpython: python, rustc: rust, msrv: rust, tailwind: tailwindcss,
  nextjs: next, jdk: java, openjdk: java, .net: dotnet, postgresql: postgres, macosx: macos,
  iphoneos: ios }
# Base types that give their heirs no members but those below.
plain_bases: [object, Object, Enum, StrEnum, IntEnum, str, int, String, Int, ABC, Protocol, Generic, TypedDict, Codable, Sendable,
  Equatable, Hashable, CaseIterable, Serializable]
# Members that a language, a derive or a data class gives to a type.
given_members: [default, clone, from, into, try_from, from_str, parse, to_string, fmt, iter, builder, build, new, copy, values,
  value, valueOf, entries, name, ordinal, of, class, toString, equals, hashCode, prototype, allCases, rawValue, self, init,
  serialize, deserialize, Companion, INSTANCE]
# Programs that run what a project's files list.
#   owner           the owner of those tasks among the declarations
#   files           the files that are such a list, even an empty one; made_from names what would generate one
#   after           the words or flags that the name follows; is_direct lets it follow the program itself
#   selects         flags whose value is a folder or a package; valued lists other flags that take a value
#   unchecked_with  flags with which another list is read, or none is needed
#   is_open         plugins and built-ins add names, so that only history can fault one
#   runs_programs   it also runs the programs that its files declare
#   task_folders    each file in one of these is a task too, with `:` for `/`
runners:
  - { programs: [npm, pnpm, yarn, bun], owner: npm, noun: script, files: [package.json], after: [run, run-script], is_direct: true,
      selects: [--filter, -F, --workspace, --prefix, -C, --dir, --cwd], valued: [--reporter, --loglevel],
      unchecked_with: [--if-present, -r, --recursive, --workspaces, -ws], runs_programs: true }
  - { programs: [make], owner: make, noun: target, files: [GNUmakefile, Makefile, makefile], is_direct: true,
      made_from: [CMakeLists.txt, configure, configure.ac, Makefile.am, Makefile.in, Makefile.PL], selects: [-C, --directory],
      unchecked_with: [-f, --file] }
  - { programs: [just], owner: just, noun: recipe, files: [justfile, Justfile, .justfile], is_direct: true,
      unchecked_with: [-f, --justfile, -g] }
  - { programs: [task], owner: task, noun: task, files: [Taskfile.yml, Taskfile.yaml], is_direct: true, selects: [-d, --dir],
      unchecked_with: [-t, --taskfile, -g] }
  - { programs: [deno], owner: deno, noun: task, files: [deno.json, deno.jsonc], after: [task], selects: [--cwd] }
  - { programs: [nox], owner: nox, noun: session, files: [noxfile.py], after: [-s, --session], is_open: true }
  - { programs: [tox], owner: tox, noun: environment, files: [tox.ini], after: [-e], is_open: true }
  - { programs: [poe], owner: poe, noun: task, is_direct: true }
  - { programs: [mise], owner: mise, noun: task, after: [run], is_open: true,
      task_folders: [mise-tasks, .mise-tasks, mise/tasks, .mise/tasks, .config/mise/tasks] }
  - { programs: [composer], owner: composer, noun: script, files: [composer.json], after: [run, run-script], is_direct: true,
      is_open: true }
  - { programs: [gradle, gradlew, gradlew.bat], owner: gradle, noun: task, files: [build.gradle, build.gradle.kts],
      is_direct: true, is_open: true }
  - { programs: [rake, rails], owner: rake, noun: task, files: [Rakefile], is_direct: true, is_open: true }
  - { programs: [uv, poetry, pdm], owner: pdm, noun: entry point, files: [pyproject.toml], after: [run], is_open: true,
      valued: [--with, --extra, --group, --python], runs_programs: true }
  - { programs: [cargo], owner: cargo, noun: alias, files: [.cargo/config.toml, .cargo/config], is_direct: true, is_open: true }
  - { programs: [docker, podman], owner: compose, noun: service, valued: [--tail, --profile, --env-file, -e, -u, -p, -w, -v],
      after: [compose up, compose logs, compose exec, compose restart, compose build, compose run, compose stop],
      unchecked_with: [-f, --file] }
  - { programs: [docker-compose], owner: compose, noun: service, valued: [--tail, --profile, --env-file, -e, -u, -p, -w, -v],
      after: [up, logs, exec, restart, build, run, stop], unchecked_with: [-f, --file] }
# What other tools need of a project.
#   words    any of these after one of the programs asks for it; with no program, they are variables
#   unless   with one of these, it is not needed
#   given    a file or a dependency that shows that the project, and not its reader, sets the tool up
#   files    one of these must be in the tree; or one of the plugins must be named by some file other than a page
prerequisites:
  - { programs: [docker-compose], words: [up, build], unless: [-f, --file],
      files: &compose [docker-compose.yml, docker-compose.yaml, compose.yaml, compose.yml] }
  - { programs: [docker], words: [up], unless: [-f, --file, run, exec], files: *compose }
  - { programs: [pre-commit], words: [install, run], unless: [-c, --config], files: [.pre-commit-config.yaml] }
  - { programs: [mkdocs], words: [serve, build], unless: [-f, --config-file], files: [mkdocs.yml, mkdocs.yaml] }
  - { programs: [alembic], words: [upgrade, revision], unless: [-c, --config], files: [alembic.ini], plugins: [script_location] }
  - { programs: [pytest], words: [--cov], given: pytest, plugins: [pytest-cov, pytest_cov] }
  - { programs: [pytest], words: [-n, --numprocesses], given: pytest, plugins: [pytest-xdist, pytest_xdist] }
  - { programs: [pytest], words: [--timeout], given: pytest, plugins: [pytest-timeout, pytest_timeout, addoption] }
  - { programs: [pytest], words: [--benchmark-only], given: pytest, plugins: [pytest-benchmark, pytest_benchmark] }
  - { programs: [gradlew, gradle], words: [shadowJar], given: gradlew, plugins: [shadowJar, johnrengelman, gradleup, ktor] }
  - { programs: [gradlew, gradle], words: [spotlessApply, spotlessCheck], given: gradlew, plugins: [spotless] }
  - { programs: [gradlew, gradle], words: [ktlintCheck, ktlintFormat], given: gradlew, plugins: [ktlint] }
  - { programs: [gradlew, gradle], words: [detekt], given: gradlew, plugins: [detekt] }
  - { programs: [gradlew, gradle], words: [jacocoTestReport], given: gradlew, plugins: [jacoco, jacocoTestReport] }
  - { programs: [rake], words: [install, release], given: Rakefile, plugins: [gem_tasks, GemHelper, Hoe] }
  - { words: [RUST_LOG], given: Cargo.toml, plugins: [env_logger, tracing-subscriber, tracing_subscriber, pretty_env_logger,
      flexi_logger, simple_logger, colog, bevy, from_default_env, EnvFilter] }
# Words that come before the program that they start.
launchers: [uv, poetry, pdm, run, pipx, python, python3, node, tsx, bash, sh, swift, php, bundle, exec, "-y", -m]
# Programs of a framework, to which a project adds subcommands.
extended_programs: [artisan, console, manage.py]
# Words that set no name apart from another.
filler_words: [get, set, is, has, new, create, make, do, "on", to, with, use, all, by, for, from, of, impl]
prompt_folders: [agents, commands, instructions, prompts, rules]
page_endings: [.md, .mdx, /index.md, /index.mdx, /README.md, /README.mdx, /_index.md, /page.mdx, .rst]
content_folders: [docs, doc, documentation, content, website, site, www, pages]
# Words that join the entries of an enumeration.
conjunctions: [and, or, und, oder, et, ou, "y", и, или, 和, 与, 與, 或, 及, と, や, 및, 또는]
# An entry that stands for the rest of its list.
list_endings: [etc, more, others, many more, many others, usw, 其他, 更多, その他]
# A list is whole without a member, or a file, whose letters are these.
incidental_members: [unknown, none, unspecified, undefined, invalid, unset, default, all, help, version, count, max, other, id,
  createdat, updatedat, modelconfig, constructor, new, init, prepare, postinstall, preinstall, prepublishonly]
incidental_files: [index, mod, lib, main, init, base, readme, license, agents, claude, gemini, doc, types, utils, util, helpers,
  common, constants, conftest, packageinfo, packagelock, pnpmlock]
# Phrases that a line holds anywhere, in lower case, by what they say of the claim in it.
phrases:
  revised: [updated, revised, last , as of, since, verified, 更新于, 最后更新]
  log_heading: [changelog, change log, release notes, version history, revision history, 更新日志, 变更日志, 更新记录, 変更履歴]
  # Between a name and a file, these put the one in the other.
  placed: [in, at, "(", "(in", 在, 位于, 定义于, （]
  denial: ["no", without, not, do not use, don't use, never use, instead of, rather than, 没有, 不存在, 不要使用, 禁止使用, 而非, 而不是]
  denial_after: [is not used, are not used, isn't used, is not a valid, is not supported, is not available,
    does not exist, no longer exists, 未使用, 不再使用]
  question: [if, whether]
  old_way: [before, old, old way, previously, 之前, 修改前, 旧]
  example: ["example:", e.g., 例如, 示例：]
  plan_heading: [problem, propos, "part ", design for, current state, current architecture, target, "phase ", goal, open question, 现状, 问题, 目标, 阶段]
  # Before a list, these say that it gives examples, the chief members, or every member. After one, that there are more.
  examples: [" e.g ", " eg ", " such as ", " like ", " example ", " examples ", " for instance ", " some of ", " among ", " z.b ",
    " not exhaustive ", " non-exhaustive ", " partial list ", " 如 ", " 例 ", 例如, 比如, 示例, 例えば]
  selection: [" key ", " main ", " major ", " common ", " important ", " notable ", " useful ", " essential ", " including ",
    " most ", " quick ", 主要, 常用, 关键, 重要]
  complete: [" complete list ", " full list ", " exhaustive list ", " all available ", " all supported ", 完整列表]
  # With one of these, the complete list is somewhere else.
  referral: [" see ", " for ", " not ", " run ", " in ", " at ", 见, 参考, 查看]
  and_more: [" etc ", " ... ", " … ", " more ", " others ", " so on ", " usw ", 等, など, " 등 "]
  work_heading: [acceptance criteria, implementation steps, implementation plan, changes made, files to modify, files changed,
    验收标准, 现状分析, 需求理解, 实施步骤, 实现步骤, 变更清单, 修改文件]
  set_aside: [historical, superseded, obsolete, archived, outdated, out of date, 已过时, 已作废, 已归档, 取代, 历史文档]
  refusal: ["error:", unknown option, unknown flag, unrecognized, unexpected argument, no such option]
  planned: [planned, todo, tbd, future, not yet, not implemented, coming soon, proposed, 计划, 规划, 待实现, 未实现, 予定, 예정]
  promised: [to be created, to be generated, to be written, coming soon]
  minimum_before: [">", ≥, at least, minimum, 至少, 最低]
  minimum_after: [or later, or newer, or higher, or above, and above, and later, and up, 以上, 更高]
  maximum_after: [earlier, older, below, lower, 以下]
  condition: ["if ", "when ", 如果]
  this_machine: [install, machine, laptop, local, system, on path, 安装, 本机, 本地]
  deployment: [prod, server, " ci", staging, image, 生产, 服务器]
  other_host: ["ssh ", "scp ", "docker ", "kubectl ", " host", " server", " pod", " box", " vm", 服务器]
  current: [current, " now", active, ongoing, in progress, lives, is on, "use ", work on, always, 当前, 正在, 目前]
  finished: [merged, fixed, done, shipped, landed, 已合并]
  # Ahead of a version, these say that the project uses or needs it.
  required: [requir, need, install, "use ", uses, using, built, written, stack, target, pinned, runs on, 需要, 要求, 使用, 基于]
# An absolute path that starts in one of these is on somebody's machine, not below the root.
system_folders: [Users, home, root, opt, usr, etc, var, tmp, mnt, srv, Volumes, workspace, workspaces]
# A branch that starts so is for one piece of work.
working_branches: [feat, fix, chore, bug, hotfix, refactor, claude/, codex/]
