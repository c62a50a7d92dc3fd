name: Cline
home: { folders: [Documents/Cline] }
signs: [.clinerules]
instructions:
  - { paths: [.clinerules] }
  - { paths: [.cursorrules, .windsurfrules, AGENTS.md], borrows: true }
rules:
  - { roots: ["{home}/Rules", .clinerules], suffixes: [.md, .txt], skips: [workflows, hooks, skills], globs_key: paths, default: unless-globs }
window: { tokens: 200000, share: 0.8, overhead: 12000, unconfirmed: true }
