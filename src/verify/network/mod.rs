//! URLs and remote repositories, under `--online` only.
