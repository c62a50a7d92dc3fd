# The words by which sentences in memory are compared. All are in lower case.
classes:
  always: [always, must, 总是, 始终, 一律, 永远, 必须, 务必, 一定要, 每次都]
  never: [never, "don't", dont, not, "mustn't", "shouldn't", avoid, 永远不要, 永远别, 从不, 绝不, 绝不要, 绝对不要, 不要, 禁止, 切勿, 不得,
    严禁, 不能, 不许]
  # What stands before one of these is given the value that follows it.
  is: [is, are, "=", lives, live, runs, listens, located, hosted, stored, equals, 是, 为, 位于, 运行在, 部署在, 放在, 监听, 改为, 改成, 设为]
  choice: [use, uses, prefer, prefers, wants, likes, 使用, 用, 喜欢, 偏好, 改用]
  over: [over, instead, rather, 而不是, 而非]
  filler: [a, an, the, our, my, we, i, you, do, does, should, please, user, "user's", now, currently, current, at, in, "on", to, of,
    for, than, be, set, as, also, ever, note, important, rule, remember, 的, 了, 请, 要, 都, 在, 用户, 现在, 目前, 当前, 我们, 号]
  # A sentence with one of these tells of the past, an example or something that only its own page names.
  hedge: [was, were, previously, formerly, originally, old, e.g, example, maybe, might, if, unless, or, this, that, it, its,
    these, they, here, bad, wrong, ❌, 曾, 之前, 以前, 原来, 例如, 比如, 可能, 如果, 除非, 或, 这个, 该, 它, 本次]
  # Things that have one value at a time.
  attribute: [port, url, host, hostname, address, endpoint, domain, branch, region, version, timezone, timeout, limit, owner,
    manager, model, bucket, channel, database, directory, folder, path, editor, shell, 端口, 地址, 域名, 分支, 区域, 版本, 时区, 超时,
    负责人, 管理器, 模型, 频道, 数据库, 目录, 路径]
  # The reason that follows is no part of the statement.
  end: [because, since, "—", "–", "-", "--", 因为]
# Choices that exclude each other.
rivals:
  - [tabs, spaces]
  - [npm, pnpm, yarn, bun]
  - [pip, poetry, uv, pipenv]
  - [jest, vitest]
  - [rebase, squash]

# A sentence says that a program is installed if it has one of these after its name, or before it.
installed_after: [is installed, are installed, is now installed, is already installed, is globally installed, installed globally,
  installed via, is on path, is on the path, is in path, is available on path, is available globally, 已安装, 已经安装, 已全局安装, 已装好]
installed_before: [installed, 已安装, 已经安装, 已全局安装, 安装了, 装有, 装了]
# With one of these, it is no claim about a program on this machine.
not_installed_here: [not, "n't", "no", never, uninstalled, if, ensure, sure, once, when, whether, until, unless, assumes, requires,
  check, verify, was, server, servers, container, image, ci, runner, remote, vps, vm, pod, production, prod, staging, ssh, wsl,
  windows, venv, .venv, virtualenv, conda, env, node_modules, locally, dependency, devdependency, package, packages, library,
  module, plugin, plugins, extension, skill, skills, hook, hooks, font, app, mcp, pip, 未, 没, 卸载, 如果, 确保, 确认, 检查, 服务器, 容器, 镜像,
  远程, 生产, 虚拟环境, 依赖, 库, 包, 插件, 扩展, 技能, 字体]
