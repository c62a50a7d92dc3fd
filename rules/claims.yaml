# What the claim engine takes for a name, and what it leaves alone.
# A word with one of these endings is a file name.
extensions: [md, mdx, mdc, rst, txt, adoc, py, pyi, ipynb, js, jsx, mjs, cjs, ts, tsx, mts, cts, vue, svelte, astro, rs,
  go, java, kt, kts, swift, c, h, cc, cpp, hpp, cs, rb, php, ex, exs, lua, dart, scala, zig, sh, bash, zsh, ps1, bat,
  cmd, sql, proto, graphql, prisma, tf, nix, json, jsonc, json5, jsonl, yaml, yml, toml, ini, cfg, conf, env, xml, csv,
  tsv, lock, mod, html, css, scss, less, svg, png, jpg, jpeg, gif, webp, ico, pdf, log, db, sqlite, gradle, mk, j2, tmpl,
  plist, example, service, dockerfile]
# Files that people write and programs do not, so code that names one does not explain its absence.
authored_extensions: [py, pyi, js, jsx, mjs, cjs, ts, tsx, mts, cts, vue, svelte, astro, rs, go, java, kt, swift, c, h,
  cc, cpp, hpp, cs, rb, php, sh]
bare_names: [Makefile, Dockerfile, Justfile, justfile, Procfile, Gemfile, Rakefile, Jenkinsfile, Vagrantfile]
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
  myfile, myfeature, mycomponent, componentname, modulename, featurename, newfeature]
placeholder_parts: [file, name, path, folder, dir, directory, module, feature, component, project, package, new, old,
  other, a, b, c, file1, file2, owner, repo, user, username, url, link, test_file, new-feature, new_feature, hello,
  pascalcase, camelcase, snake_case, kebab-case]
# Folders that builds and tools make.
built_folders: [dist, build, out, target, node_modules, coverage, htmlcov, .next, .nuxt, .venv, venv, .git, tmp, temp,
  .cache, __pycache__, logs, _build, _site, .turbo, output, vendor, bin, __snapshots__, scratch]
# A page with one of these words in its name, or in a folder so named, records the past or a plan.
record_words: [changelog, changelogs, changes, history, news, releases, release-notes, releasenotes, changeset,
  changesets, archive, archives, archived, _archive, deprecated, legacy, old, obsolete, plan, plans, planning, roadmap,
  todo, todos, backlog, adr, adrs, decisions, decision, rfc, rfcs, proposal, proposals, prd, prds, prp, prps, spec, specs,
  postmortem, postmortems, retrospective, retro, retros, blog, blogs, _posts, posts, journal, log, logs, worklog, devlog,
  sessions, handoff, handoffs, handover, migration, migrations, migrating, migrate, upgrade, upgrading, report, reports,
  reviews, audits, analysis, investigation, research, findings, tasks, stories, epics, issues, tickets, sprint, sprints,
  milestones, phase, completed, done, progress, drafts, draft, ideas, brainstorm, brainstorms, versioned_docs, thoughts,
  strategy, summary, assessment, evaluation, eval, evals, implementation, refactor, refactoring, review, audit, fixes,
  whats-new, initiatives, work-items, workitems, evidence, exploration, explorations, experiments, updates, improvements,
  discovery, redesign, walkthrough, chats, transcripts, conversations, spike, spikes, specstory, incidents, solutions, learnings, upstream, uploads,
  future, artifacts, remediation, release_note, release_notes, backup, backups, baseline, baselines, inputs, clippings, closeout, 变更, 更新日志, 计划, 归档, 报告, 方案, 日志, 复盘]
# So does a page with one of these in its title, or with two of those as headings.
record_title_words: [draft, log, logs, plan, proposal, redesign, decision, postmortem, retrospective, report, investigation, rfc, adr,
  findings, summary, roadmap, 报告, 方案, 计划, 总结, 复盘, 记录, 日志]
record_headings: [problem, the problem, problem statement, solution, the solution, proposed solution, motivation, decision,
  alternatives, alternatives considered, changes made, what changed, root cause, before, after, open questions, goals,
  non-goals, background, scope, out of scope, acceptance criteria, risks, 背景, 目标, 非目标, 验收标准,
  rationale, implementation plan, 问题描述, 解决方案, 修改内容, 根本原因, 问题分析]
# A page with one of these words in its path is as often an intention or a working note as a manual.
draft_words: [design, designs, specification, specifications, task, notes, internal, result, results, digests, scratch, wip,
  lessons, prompt, vision, 设计]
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
# A source file with one of these words defines a command line.
parser_words: [argparse, add_argument, add_parser, click, typer, cyclopts, docopt, optparse, clap, structopt, argh, lexopt, cobra, pflag,
  kingpin, kong, urfave, StringVar, BoolVar, FlagSet, commander, Command, yargs, cac, citty, meow, minimist, parseArgs, oclif,
  clipanion, argv]
subcommand_words: [add_subparsers, Subcommand, AddCommand, addCommand, add_typer, add_command, Typer, click]
# With one of these, a program takes flags that its source does not spell.
open_parser_words: [parse_known_args, ignore_unknown_options, allow_extra_args, REMAINDER, trailing_var_arg,
  allow_hyphen_values, external_subcommand, allowUnknownOption, allowUnknownOptions, passThroughOptions, DisableFlagParsing, UnknownFlags, Fire,
  execute_from_command_line, entry_points, cli_parse_args, minimist, HfArgumentParser, tyro, hydra]
# Words that bring in a name, in the languages that history is searched in.
defining_words: [def, class, function, fn, func, type, struct, interface, enum, trait, const, let, var, static, ref, mod,
  namespace, val, fun, record, protocol, EXISTS, TABLE]
# On or just above a line, these show that it declares a flag or a subcommand, or tests the arguments for one.
declaring_marks: [ommand, parser, "Use:", ption, rgument, lag, "#[arg", "#[clap", "case ", "==", "includes(", argv, "=>"]
# Other programs and libraries read the variables that start so, whether or not the project does.
foreign_prefixes: [GITHUB, GH, GITLAB, CI, AWS, AZURE, GOOGLE, GCP, NODE, PYTHON, PIP, UV, RUST, CARGO, DOCKER, XDG, OTEL,
  ANTHROPIC, CLAUDE, OPENAI, GEMINI, HF, LANGCHAIN, LANGSMITH, FORCE, "NO", HTTP, HTTPS, ALL, SSL, LD, LC, GIT, SSH, CUDA,
  CLICOLOR]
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
prompt_folders: [agents, commands, instructions, prompts, rules]
page_endings: [.md, .mdx, /index.md, /index.mdx, /README.md, /README.mdx, /_index.md, /page.mdx, .rst]
content_folders: [docs, doc, documentation, content, website, site, www, pages]
# Phrases that a line holds anywhere, in lower case, by what they say of the claim in it.
phrases:
  set_aside: [historical, superseded, obsolete, archived, outdated, out of date, 已过时, 已作废, 已归档, 取代, 历史文档]
  refusal: ["error:", unknown option, unknown flag, unrecognized, unexpected argument, no such option]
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
