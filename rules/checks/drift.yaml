- id: drift/missing-path
  summary: A file or folder that the text says is here, and is not
  priority: P1
  axis: correctness
  finds: >-
    Paths in code spans, prose, shell blocks, tables and tree diagrams that resolve from no base. The proof is the commit
    that removed or renamed the path, or that no reading of the text resolves. A file that is made at run time is stale once
    its name has left the code. In memory, absolute and `~` paths are held against this machine too.
  why: An agent looks where it is told, finds nothing, and then guesses or makes the file again.
  example: CLAUDE.md says "queries live in `src/db.py`", which a commit renamed to `src/store/db.py`.
  leaves_alone: >-
    Placeholders, patterns, examples, files that the reader is told to create, generated and ignored files, short forms
    that match the end of a real path, paths in the reader's own project, and sentences that say the path is gone.
  fixes: [rewrite-path, correct-fact]
- id: drift/broken-link
  summary: A relative link, image or wiki link with no target
  priority: P1
  axis: correctness
  finds: >-
    Links whose target is missing, ignored by git, or spelled in another letter case. As vaults link ahead, a wiki link to a
    note that never existed is only suspicious, and only in memory or where a note has nearly that name.
  why: The page promises detail that no reader can reach.
  example: "`[setup](docs/Setup.md)` where the file is `docs/setup.md`."
  leaves_alone: >-
    Addresses that a docs site routes, links that climb out of the repository, placeholders, reference definitions that no
    link uses, and links shown inside code.
  fixes: [rewrite-path, correct-fact]
- id: drift/broken-anchor
  summary: A `#fragment` with no such heading or id
  priority: P1
  axis: correctness
  finds: Fragments that match no heading's GitHub anchor, `{#id}` or HTML id in the page that they point to.
  why: The link lands at the top of the page, and the section that it meant may be gone.
  example: "`README.md#install`, after the heading became \"Installation\"."
  leaves_alone: Pages to which a site generator adds headings, and, within a docs site, the punctuation on which generators differ.
  fixes: [rewrite-anchor]
- id: drift/stale-line
  summary: A cited line that has moved or gone
  priority: P1
  axis: correctness
  finds: >-
    `file:120` or `#L120` past the end of the file, or where the lines hold other code than they did when the citation
    was written.
  why: The reader studies the wrong code.
  example: "`tracking.rs:96-104` cited a function that is now at line 314."
  leaves_alone: >-
    Sample output, pages that name the commit at which they were written, and lines that moved by two or fewer, or by less
    than half of their range.
- id: drift/missing-command
  summary: A script, target or recipe that the project does not define
  priority: P1
  axis: correctness
  finds: >-
    Package scripts, make targets, just recipes, cargo binaries, examples, packages and aliases, and Python entry points
    and modules that no manifest defines, and the features, extras and profiles that a command picks. It follows `cd`,
    workspace flags and includes. Also a slash command that the project does not handle and, in memory, a skill that is gone.
  why: The command fails, and the agent improvises another.
  example: CONTRIBUTING.md says `just type-check`, and the recipe is now `typecheck`.
  leaves_alone: Built-in subcommands, binaries of dependencies, pattern rules, and commands for the reader's own project.
- id: drift/wrong-tool
  summary: Instructions that use another package manager than the pinned one
  priority: P1
  axis: correctness
  finds: Instructions to install this project's dependencies with one package manager, when it is pinned to another.
  why: The other tool ignores the lock file and writes one of its own.
  example: AGENTS.md says `npm install`, and `package.json` has `"packageManager":"pnpm@10.17.1"`.
  leaves_alone: Installing a package by name, a list of alternatives, and a warning against the other tool.
  fixes: [correct-fact]
- id: drift/unknown-flag
  summary: A flag or subcommand that the project's own program does not have
  priority: P1
  axis: correctness
  finds: >-
    Flags and subcommands given to one of the project's own programs that its source does not define, and flags of another
    subcommand. A parser written by hand is held to the file that spells most of the documented words.
  why: The documented command ends in a usage error.
  example: The README shows `tool sync --watch`, and a commit removed the `sync` command.
  leaves_alone: Other programs' flags, arguments passed through after `--`, and flags that a parser derives from a field.
- id: drift/missing-symbol
  summary: A function, class, field or constant that is gone
  priority: P1
  axis: correctness
  finds: >-
    Names that this project's code once defined and no longer holds. The proof is the commit that removed the name, with
    the new name where that commit shows one. A name that survives only in comments or old tests is gone. In
    instructions and memory, also a type that never existed, if it is named like a family of the project's types and stands
    among names that hold.
  why: An agent calls what is not there, or writes it again.
  example: The architecture page describes `ResponseHelper`, which was deleted in March.
  leaves_alone: >-
    Names that the page imports from elsewhere or defines itself, names in skills written for other projects, invented
    examples, and sentences that say the name is gone.
- id: drift/misplaced-symbol
  summary: A name that is defined, but not where or on what the page says
  split_from: drift/missing-symbol
  priority: P1
  axis: correctness
  finds: >-
    A member that its type lacks, a definition that another file holds, and a name in a list of one enum or type that has
    left it.
  why: The agent opens the wrong file, or calls a method that is not there.
  example: CLAUDE.md says "`start()` in `index.ts`", and a commit moved it to `wiring.ts`.
  leaves_alone: Members that a library's base class may give, and files that import, call or pass on the name.
- id: drift/stale-list
  summary: A list, table or diagram that was whole and no longer is
  priority: P1
  axis: correctness
  finds: >-
    A list that held every member of one set, until a commit added or removed a member and left the list. It may be bullets, a
    table's column, headings, a folder in a diagram, a copied definition or an enumeration in a sentence. The set may be an enum,
    a union, a constant, a folder, services, jobs, tasks, subcommands, tools, tables, fields or variables. It may also be
    what code spells out: the arms of a switch, a run of like calls, or a literal list. A diagram or a manual's list that only
    lacks members is suspicious, unless it is counted, is called complete or was kept up for a time. So is a guide's list that
    was never whole, if it gives its own length or nearly all of its set.
  why: The agent takes the list for all that there is, and misses a case or builds what already exists.
  example: CLAUDE.md says "the panel types are terminal, browser and editor", and a commit added `canvas` to `PanelType`.
  leaves_alone: >-
    A list that picks what it needs, as a block of commands does; one with "etc." or "e.g."; index files, tests, dotfiles and
    private names; and entries that another check reports.
- id: drift/signature-mismatch
  summary: A documented call that the real function does not accept
  priority: P1
  axis: correctness
  finds: A documented signature, example call or parameter list with a parameter that the function lacks, or without one that it needs. Types are not compared.
  why: Code written from the page fails.
  example: "`view_note(identifier, page_size)`, after `page_size` was removed."
  leaves_alone: Functions that take any keyword, names with several definitions, and shortened calls such as `f()` or `f(...)`.
- id: drift/missing-route
  summary: A documented request that no route serves
  priority: P1
  axis: correctness
  finds: >-
    A path or a method that the project's server answered and no longer does, or that is missing among routes that it
    serves. Parameters may be spelt in any way, and the page may leave a prefix out. Where a server dispatches by hand, the
    path is held against the strings in its code.
  why: The agent writes a client or a test for an endpoint that answers 404.
  example: The README lists `GET /generation`, and the router is mounted at `/generate`.
  leaves_alone: Slash commands, other services' APIs, what libraries serve, and paths that a computed route may answer.
- id: drift/missing-dependency
  summary: A library or tool that the project is said to use, and does not
  split_from: drift/missing-symbol
  priority: P1
  axis: correctness
  finds: >-
    A package, a hook or a CI service that a commit removed and that nothing imports or runs, a package that is missing
    from a list of those that the project has, and a well-known one that an agent is told to use where a rival does its job.
  why: The agent imports a library that is not installed, or formats the code with the wrong tool.
  example: CLAUDE.md says "Formatted with black", and a commit replaced it with ruff.
  leaves_alone: Warnings against a package, packages that code or scripts still use, and ordinary words such as "black" in prose.
- id: drift/missing-field
  split_from: drift/missing-symbol
  summary: A field, column or argument that its type, table or tool lacks
  priority: P1
  axis: correctness
  finds: >-
    A table or column that a migration dropped, and a name that the project's type, table or MCP tool lacks, in a copy of
    its definition, a JSON example, or a list of its members.
  why: Queries and requests written from the page fail, or lose data in silence.
  example: The README's copy of `interface Order` has `coupon`, which a commit removed.
  leaves_alone: Names in another style, names that a tag or an alias gives, and members that a library's base class may add.
- id: drift/unknown-config-key
  summary: An environment variable or config key that nothing reads
  priority: P1
  axis: correctness
  finds: Variables and keys of this project that its code and configuration no longer read, or never did.
  why: The setting is silently ignored.
  example: The README documents `APP_CACHE_DIR`, whose last use was removed.
  leaves_alone: Other programs' variables, names built from a prefix and a field, and variables that a snippet sets for itself.
- id: drift/version-mismatch
  summary: A stated version that the manifest contradicts
  priority: P1
  axis: correctness
  finds: >-
    A version of a toolchain, a dependency or the project itself, in the text or a badge, that its manifests contradict, or that a commit changed in a
    workflow, a build file or a constant. A Rust edition and CMake's least version count as floors. In memory, also the
    version of a well-known program that is installed, and a "current version" that the manifest and the tags have left behind.
  why: An agent writes for an interface that the project has left, or installs a toolchain that cannot build it.
  example: CONTRIBUTING.md asks for Node.js 18+, and `engines.node` is `>=22`.
  leaves_alone: Versions that a range allows, "added in" notes, remarks about one release, and sample output.
  fixes: [correct-fact]
- id: drift/wrong-value
  summary: A stated default, constant, port or licence that the code gives another value
  priority: P1
  axis: correctness
  finds: >-
    A value in a sentence, a table or a copied block that a constant, a default, a settings file or a port had while the line
    stood, and has no longer. Without history, a default or a constant that the page names and the code contradicts. Units
    and spellings are converted, so `30s` is `30_000`. Also a number that a commit changed beside the same name in any line of
    code, and a licence that is not the one in the licence file.
  why: The agent calls a port where nothing listens, or reasons from a limit that is not the real one.
  example: CLAUDE.md says "`BATCH_SIZE` (default 45)", and a commit made it 15.
  leaves_alone: Blocks and sentences that only show how to set something, and values that any setting of that name has.
  fixes: [correct-fact]
- id: drift/wrong-count
  summary: A stated number of files, members, tests or tools that is no longer their number
  priority: P1
  axis: correctness
  finds: >-
    A count, in digits, English or Chinese, that a folder, an enum, a list, a switch or a kind of declaration had when the line
    was written, and has no longer. Without history, a count that stands next to the name of its set. A cell
    counts what its column is headed by. Also the number that opens a stale list, and a file's length in lines, once it is off
    by 8% and 20 lines.
  why: The agent takes a part for the whole, and leaves the rest out of its change.
  example: AGENTS.md says "6 stores in `src/stores/`", and a commit added two.
  leaves_alone: Limits, rates and ranks, a floor such as "50+" that still holds, and a round number that is within a quarter.
  fixes: [correct-fact]
- id: drift/missing-branch
  summary: A branch named as current that is neither local nor remote
  priority: P1
  axis: correctness
  finds: A long-lived branch that instructions name, or any branch that a memory names, which git does not have.
  why: Work starts from, or is aimed at, a branch that is gone.
  example: AGENTS.md says to open pull requests against `master`, and the branch is `main`.
  leaves_alone: Example names, branches that the reader is told to create, and clones that fetch only some branches.
  fixes: [correct-fact]
