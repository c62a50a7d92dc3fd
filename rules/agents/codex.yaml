name: Codex
home: { folders: [.codex], variable: CODEX_HOME }
signs: [.codex, AGENTS.override.md]
hints: [AGENTS.md, .agents/skills]
instructions:
  - { paths: ["{home}/AGENTS.override.md", "{home}/AGENTS.md"], first: true, skips_empty: true }
  - { paths: [AGENTS.override.md, AGENTS.md], first: true, nested: true, more_names_setting: project_doc_fallback_filenames }
total_limit: { size: 32768, bytes: true, setting: project_doc_max_bytes }
passes_imports_on: true
shelves:
  - kind: skill
    roots: [.agents/skills, .codex/skills, ~/.agents/skills, "{home}/skills", /etc/codex/skills]
    requires: [description]
    named_by_field: true
    name_limit: 64
    drops_long_names: true
    rejects_bom: true
    description_limit: 1024
  - { kind: command, roots: ["{home}/prompts"], suffix: .md, depth: 1, unlisted: true }
  - { kind: subagent, roots: [.codex/agents, "{home}/agents"], suffix: .toml, requires: [name, description, developer_instructions], named_by_field: true }
listing:
  window_share: 0.02
  tokens_setting: skills.max_context_tokens
  overflow: descriptions are shortened, and then skills are left out
configs:
  - { path: .codex/config.toml, syntax: toml, settings: true, hooks: true, servers: mcp_servers, unread_keys: &servers { mcpServers: "the table [mcp_servers]" } }
  - { path: "{home}/config.toml", syntax: toml, settings: true, hooks: true, servers: mcp_servers, private: true, unread_keys: *servers }
  - { path: .codex/hooks.json, hooks: true }
  - { path: "{home}/hooks.json", hooks: true }
hooks:
  events: [SessionStart, SessionEnd, UserPromptSubmit, PreToolUse, PostToolUse, PermissionRequest, PreCompact, PostCompact,
    SubagentStart, SubagentStop, Stop]
blanket:
  - { key: approval_policy, values: [never], with: { key: sandbox_mode, values: [danger-full-access] } }
memory:
  - { folder: "{home}/memories", regenerated: true, loads: memory_summary.md }
transcripts:
  format: codex
  folders: ["{home}/sessions", "{home}/archived_sessions"]
logs: ["{home}/log"]
window:
  tokens: 272000
  share: 0.9
  overhead: 10000
  window_settings: [model_context_window]
  threshold_setting: model_auto_compact_token_limit
