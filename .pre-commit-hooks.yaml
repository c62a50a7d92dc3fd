- id: entropy
  name: entropy
  description: Stop a commit that makes docs or agent instructions stale. Builds entropy, so it needs Rust
  entry: entropy audit --staged
  # Unlike `language: rust`, this build keeps to the lock file.
  language: python
  # A change in any file, or a deletion alone, can break a doc that the commit does not touch.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0

- id: entropy-system
  name: entropy
  description: The same, with the entropy that is already on your PATH
  entry: entropy audit --staged
  language: system
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit]
  minimum_pre_commit_version: 3.2.0
