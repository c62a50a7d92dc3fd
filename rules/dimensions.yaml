drift: Text that is no longer true
memory: The agent's long-term notes
skills: Skills, commands, subagents and rules
context: What fits in the window
config: Settings, hooks and MCP servers
code: What unattended edits leave behind
traces: What piles up
