# Which files in an agent's transcript folders are transcripts, by the `format` that rules/agents gives.
# `within` is a folder that the path must hold. `movable` says that no index names the file, so that it may be archived.
# `live_sessions` is the folder of the home whose files name the sessions that are running.
claude-code:
  dialect: Claude
  endings: [.jsonl]
  skipped_folders: [memory, tool-results]
  movable: true
  live_sessions: sessions
codex: { dialect: Codex, endings: [.jsonl, .jsonl.zst] }
openclaw:
  dialect: OpenClaw
  endings: [.jsonl, .jsonl.zst]
  archives: [.jsonl.reset., .jsonl.deleted.]
  within: sessions
  skipped_folders: [codex-home, qmd]
  database: openclaw-agent.sqlite
gemini-cli: { dialect: Gemini, endings: [.jsonl, .json], within: chats, movable: true }
copilot: { dialect: Copilot, endings: [events.jsonl], skipped_folders: [files, checkpoints] }
codebuddy: { dialect: CodeBuddy, endings: [.jsonl], skipped_folders: [memory, tool-results] }
