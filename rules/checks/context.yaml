- id: context/no-headroom
  summary: What loads at every start leaves no room under the compaction threshold
  priority: P0
  axis: efficiency
  finds: >-
    An agent whose always-loaded files and built-in prompt, with a compaction summary and one ordinary turn, reach the
    threshold at which it compacts. It is suspicious where the threshold is a default that may not be yours.
  why: Compaction shrinks only the history, so the agent compacts again at once, and stops answering.
  example: 32,000 tokens of instructions and 55,000 built in, under a threshold of 100,000.
  leaves_alone: Any agent with headroom above zero. `entropy context` shows how much each has.
  fixes: [move-section]
  thresholds:
    summary_tokens: { default: 12000, about: "Size of a compaction summary. The default shrinks with a threshold under 100,000" }
    turn_tokens: { default: 8000, about: "Size of one ordinary turn, with its tool results. The default shrinks likewise" }
    overhead_tokens: { default: 0, about: "Size of every agent's built-in prompt and tools. Unset, it is measured or estimated" }
    default_threshold_tokens: { default: 0, about: "Compaction threshold where no setting or log gives one. Unset, it is the agent's default" }
    stress_turns: { default: 10, about: Turns in the long conversation of `entropy context` }
    stress_result_tokens: { default: 25000, about: Size of the very large tool result of `entropy context` }
    stress_skills: { default: 3, about: Skills that `entropy context` loads at once }

- id: context/missing-input-limit
  summary: A custom model has no input limit, or one above its real window
  priority: P1
  axis: correctness
  finds: >-
    A model in `models.json` with no `maxInputTokens`, one in `openclaw.json` with no `contextWindow`, and a limit above
    a known model's window. It is P0 when the headroom is gone too.
  why: The agent falls back on a flat figure. A smaller model overflows before it, and a larger one compacts far too early.
  example: '`{"id": "in-house-32b", "url": "…"}`.'
  leaves_alone: A model in the agent's own catalog, unless a log shows that the flat figure applies.
  fixes: [set-input-limit]
  thresholds:
    input_limit_share: { default: 0.6, about: Share of a model's window that `set-input-limit` writes }

- id: context/truncated-file
  summary: Instructions are past the agent's limit
  priority: P1
  axis: correctness
  finds: >-
    The lines that Codex, OpenClaw or Claude Code cut from an instruction file, under the limits in your settings. It is
    suspicious for Windsurf, whose limits are unconfirmed, and where only the file itself suggests the agent.
  why: The model never sees those lines, and nobody is told.
  example: An `AGENTS.md` of 40,000 bytes, of which Codex reads 32,768.
  leaves_alone: Long files of agents that have no limit. A memory index belongs to `memory/index-truncated`.

- id: context/broken-import
  summary: An `@import` is missing, circular or too deep
  priority: P1
  axis: correctness
  finds: >-
    An import with no file, or past the agent's depth. One that closes a circle or that punctuation spoils is
    suspicious, and so is a name in a sentence that nothing in the repository bears out.
  why: The agent skips it in silence, and works without the file.
  example: '`@docs/style.md` after the page has moved.'
  leaves_alone: >-
    `@names`, package scopes, anything in code or comments, hidden and `local` files that a tool or each user may
    write, and personal files that git ignores or that a shared file takes from each user's home.

- id: context/never-loaded
  summary: An instruction file that its agent does not read
  priority: P1
  axis: correctness
  finds: >-
    A file with the wrong letter case, in the wrong place, or hidden by an override. An override with text is suspicious.
  why: Its author believes that the agent follows it.
  example: '`claude.md`, or `AGENTS.md` beside an empty `AGENTS.override.md`.'
  leaves_alone: '`AGENTS.md` beside a `CLAUDE.md` that names or copies it, or where another agent in use reads it.'

- id: context/duplicate-text
  summary: One agent loads the same passage twice
  priority: P2
  axis: efficiency
  finds: >-
    Lines in a row that stand twice in what one agent always loads. It is suspicious where one file is mainly another
    agent's, or where no single passage reaches `duplicate_text_total`.
  why: Every request pays twice, and the copies drift apart.
  example: The same commit rules in `~/.claude/CLAUDE.md` and in the project's `CLAUDE.md`.
  leaves_alone: >-
    A few lines, fragments of a table or tree, a file reached twice through a link or an import, and code that two
    examples of one file share. In files for different agents, identical stubs and blocks that open with a tool's marker.
  thresholds:
    duplicate_text_tokens: { default: 30, about: Size from which a repeated passage counts }
    duplicate_text_total: { default: 100, about: Tokens that one file must repeat of another to be reported }

- id: context/diverged-copies
  summary: Instruction files for different agents are near copies that differ
  priority: P2
  axis: correctness
  finds: Two agents' files in one folder that share most of their lines, but not all.
  why: A rule that was changed in one no longer holds for the other agent.
  example: '`CLAUDE.md` says `pnpm test` where its copy `AGENTS.md` still says `npm test`.'
  leaves_alone: Exact copies, links, unrelated files, and lines that name an agent.
  thresholds:
    copy_similarity: { default: 0.7, about: Share of lines in common from which two files count as copies }

- id: context/on-demand-candidate
  summary: A long reference section is always loaded
  priority: P2
  axis: efficiency
  finds: >-
    A long section that is mostly tables and code, or is headed as reference. Where an agent has no headroom, also as
    many of its largest other sections as bring the headroom back.
  why: Every request pays for text that few tasks need.
  example: A table of 200 endpoints under `## API reference` in `CLAUDE.md`.
  leaves_alone: Rules, the project's commands and a README while there is headroom; memory; files that load on demand.
  fixes: [move-section]
  thresholds:
    on_demand_tokens: { default: 1000, about: Size from which a reference section is worth moving }

- id: context/window-mismatch
  summary: A window of messages does not fit its limit in tokens
  priority: P2
  axis: efficiency
  finds: '`short_term.window_size` typical messages that take more than `short_term.max_tokens`, in `config/context.json`.'
  why: The agent remembers fewer messages than its settings promise.
  example: '`{"short_term": {"window_size": 100, "max_tokens": 2000}}`.'
  leaves_alone: A file that lacks either key.
  thresholds:
    message_tokens: { default: 100, about: Size of a typical message }
