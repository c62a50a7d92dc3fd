# How often `--due` runs each dimension, unless `[cadence]` says otherwise.
drift: daily
memory: monthly
skills: weekly
context: daily
config: daily
code: daily
traces: daily
