name: OpenCode
home: { folders: [.config/opencode], variable: OPENCODE_CONFIG_DIR }
signs: [.opencode, opencode.json, opencode.jsonc]
instructions:
  - { paths: ["{home}/AGENTS.md", ~/.claude/CLAUDE.md], first: true, borrows: true }
  - { paths: [AGENTS.md], nested: true }
  - { paths: [CLAUDE.md], fallback: true }
instructions_setting: instructions
configs:
  - { path: opencode.json, syntax: jsonc, settings: true }
  - { path: opencode.jsonc, syntax: jsonc, settings: true }
  - { path: "{home}/opencode.json", syntax: jsonc, settings: true, private: true }
window: { tokens: 200000, reserve: 20000, overhead: 12000, unconfirmed: true }
