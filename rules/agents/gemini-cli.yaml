name: Gemini CLI
aliases: [gemini]
home: { folders: [.gemini], user_variable: GEMINI_CLI_HOME }
signs: [GEMINI.md, .gemini/settings.json, .gemini/skills, .gemini/commands, .gemini/agents]
slug: registry
instructions:
  - { paths: ["{home}/GEMINI.md"], names_setting: context.fileName }
  - { paths: [GEMINI.md], nested: true, names_setting: context.fileName }
imports: { depth: 5 }
shelves:
  - kind: skill
    roots: [.agents/skills, .gemini/skills, ~/.agents/skills, "{home}/skills"]
    depth: 1
    requires: [name, description]
    named_by_field: true
    shadows: true
    reads_lines: true
    rejects_bom: true
  - { kind: command, roots: [.gemini/commands, "{home}/commands"], suffix: .toml, requires: [prompt], shadows: true, unlisted: true }
  - { kind: subagent, roots: [.gemini/agents, "{home}/agents"], suffix: .md, depth: 1, requires: [name], named_by_field: true }
configs:
  - { path: .gemini/settings.json, syntax: comments, settings: true, hooks: true, servers: mcpServers }
  - { path: "{home}/settings.json", syntax: comments, settings: true, hooks: true, servers: mcpServers, private: true }
hooks:
  events: [SessionStart, SessionEnd, BeforeAgent, AfterAgent, BeforeModel, AfterModel, BeforeToolSelection, BeforeTool,
    AfterTool, PreCompress, Notification]
root_variables: [GEMINI_PROJECT_DIR, CLAUDE_PROJECT_DIR]
blanket:
  - { key: general.defaultApprovalMode, values: [yolo] }
  - { key: tools.allowed, values: [run_shell_command] }
memory:
  - { folder: "{home}/tmp/{slug}/memory", index: { name: MEMORY.md }, loads: MEMORY.md }
transcripts:
  format: gemini-cli
  folders: ["{home}/tmp/{slug}/chats"]
  retention_days: 30
  retention_setting: general.sessionRetention.maxAge
window: { tokens: 1048576, share: 0.5, share_setting: model.compressionThreshold, overhead: 12000 }
