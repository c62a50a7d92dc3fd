# Where a login shell usually finds programs. Cron's `PATH` is shorter, which must not make them look missing.
usual_folders:
  [~/.local/bin, ~/bin, ~/.cargo/bin, ~/go/bin, ~/.bun/bin, ~/.deno/bin, ~/.volta/bin, ~/.npm-global/bin, ~/.yarn/bin,
   ~/.local/share/pnpm, ~/Library/pnpm, ~/.nvm/versions/node/*/bin, ~/.local/share/fnm/node-versions/*/installation/bin,
   ~/.pyenv/shims, ~/.rbenv/shims, ~/.asdf/shims, ~/.local/share/mise/shims, ~/.sdkman/candidates/*/current/bin,
   ~/.dotnet/tools, ~/.nix-profile/bin, ~/miniconda3/bin, ~/miniforge3/bin, ~/anaconda3/bin, ~/.docker/bin,
   ~/Library/Python/*/bin, ~/scoop/shims, /opt/homebrew/bin, /opt/homebrew/sbin, /home/linuxbrew/.linuxbrew/bin,
   /opt/local/bin, /usr/local/bin, /usr/local/sbin, /usr/local/go/bin, /usr/local/cargo/bin, /snap/bin,
   /run/current-system/sw/bin, /usr/bin, /usr/sbin, /bin, /sbin]

# Only the programs below are ever run, to ask their version: from an empty folder, for at most this many seconds, and
# with these variables, which stop toolchain shims from downloading anything.
seconds: 3
variables:
  RUSTUP_AUTO_INSTALL: "0"
  GOTOOLCHAIN: local
  COREPACK_ENABLE_NETWORK: "0"
  COREPACK_ENABLE_AUTO_PIN: "0"
  UV_PYTHON_DOWNLOADS: never
  MISE_OFFLINE: "1"
  MISE_AUTO_INSTALL: "0"
  MISE_NOT_FOUND_AUTO_INSTALL: "0"
  PROTO_AUTO_INSTALL: "false"
  TFENV_AUTO_INSTALL: "false"
  CHECKPOINT_DISABLE: "1"
  DENO_NO_UPDATE_CHECK: "1"
  GH_NO_UPDATE_NOTIFIER: "1"
  npm_config_update_notifier: "false"
  npm_config_manage_package_manager_versions: "false"
programs:
  - {names: [node, node.js, nodejs], commands: [node, nodejs]}
  - {names: [npm], commands: [npm]}
  - {names: [pnpm], commands: [pnpm]}
  - {names: [yarn], commands: [yarn]}
  - {names: [bun], commands: [bun]}
  - {names: [deno], commands: [deno]}
  - {names: [python, python3], commands: [python3, python]}
  - {names: [uv], commands: [uv]}
  - {names: [poetry], commands: [poetry]}
  - {names: [ruff], commands: [ruff]}
  - {names: [rust, rustc], commands: [rustc]}
  - {names: [cargo], commands: [cargo]}
  - {names: [go, golang], commands: [go], argument: version}
  - {names: [ruby], commands: [ruby]}
  - {names: [php], commands: [php]}
  - {names: [java, jdk, openjdk], commands: [java]}
  - {names: [git], commands: [git]}
  - {names: [gh], commands: [gh]}
  - {names: [docker], commands: [docker]}
  - {names: [terraform], commands: [terraform]}
  - {names: [cmake], commands: [cmake]}
  - {names: [gcc], commands: [gcc]}
  - {names: [clang], commands: [clang]}
  - {names: [jq], commands: [jq]}
  - {names: [ripgrep, rg], commands: [rg]}
  - {names: [ffmpeg], commands: [ffmpeg], argument: -version}
  - {names: [pandoc], commands: [pandoc]}
  - {names: [tmux], commands: [tmux], argument: -V}
