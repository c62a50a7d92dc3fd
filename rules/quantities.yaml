# How pages and code spell values and counts. Words are in lower case, and Chinese is matched character by character.
# Seconds in each unit of time.
times: { ms: 0.001, msec: 0.001, milli: 0.001, millis: 0.001, millisecond: 0.001, milliseconds: 0.001, 毫秒: 0.001,
  s: 1, sec: 1, secs: 1, second: 1, seconds: 1, 秒: 1, m: 60, min: 60, mins: 60, minute: 60, minutes: 60, 分钟: 60, 分鐘: 60,
  h: 3600, hr: 3600, hrs: 3600, hour: 3600, hours: 3600, 小时: 3600, 小時: 3600, d: 86400, day: 86400, days: 86400, 天: 86400,
  week: 604800, weeks: 604800, 周: 604800 }
# The power of 1,024, or of 1,000, in each unit of size.
sizes: { b: 0, byte: 0, bytes: 0, 字节: 0, k: 1, kb: 1, kib: 1, M: 2, mb: 2, mib: 2, gb: 3, gib: 3 }
truths: { "true": true, "false": false, "yes": true, "no": false, "on": true, "off": false, enabled: true, disabled: false,
  开启: true, 启用: true, 关闭: false, 禁用: false }
# In a value's place, these say that there is none.
blanks: [none, "null", nil, undefined, empty, unset, required, optional, auto, automatic, n/a, see, varies, all, unlimited,
  system, random, generated, default, current, same, not, value, values]
# What makes a value the one in force: ahead of it, between that word and it, or over its column.
default_words: [default, defaults, defaulting, currently, 默认, 預設, 缺省, 当前, デフォルト, standard, défaut, predeterminado, padrão,
  умолчанию, 기본값]
joining_words: [is, are, to, of, at, value, set, ":", "=", "：", "(", "（", "$", 值, 为, 是, 為, は, 使, 用]
# Ahead of a name, these tell the reader to give it a value.
setting_words: [set, sets, setting, export, pass, passing, use, using, with, when, if, unless, add, try, or, 置, 设, 当, 果]
# An object with one of these in its name holds defaults.
settings_words: [default, config, configuration, setting, option, limit, constant]
# Calls that give back what they are given.
wrappers: [some, from, string, str, int, float, path, new, field, option, ref, duration, timedelta, usestate, int64, int32, number]
port_words: [port, ports, 端口, 埠, ポート, listens, listening]
local_hosts: [localhost, 127.0.0.1, 0.0.0.0]

number_words: { two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11, twelve: 12,
  thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19, twenty: 20 }
# Between a number and its noun in Chinese and Japanese.
measure_words: [个, 個, 种, 種, 张, 張, 条, 條, 项, 項, 款, 类, 套, 大, 份, つ]
# The noun that code would use.
nouns: { 工具: tool, 测试: test, 測試: test, 用例: test, 文件: file, 檔案: file, 服务: service, 服務: service, 表: table, 接口: endpoint,
  端点: endpoint, 端點: endpoint, 路由: route, 组件: component, 元件: component, 页面: page, 頁面: page, 模块: module, 模組: module,
  命令: command, 语言: language, 語言: language, 模型: model, 技能: skill, 插件: plugin, 脚本: script, 字段: field, 状态: status,
  类型: type, 主题: theme, 模板: template, 平台: platform, 角色: role, 规则: rule, 策略: strategy, 迁移: migration, 控制器: controller,
  中间件: middleware, 智能体: agent, 代理: agent, 工作流: workflow, 提供商: provider, 适配器: adapter, 包: package, 模式: mode,
  风格: style, 分类: category, 实体: entity, 事件: event, 方法: method, 函数: function, ツール: tool, テスト: test, ファイル: file,
  提示词: prompt, 钩子: hook, 任务: task, 视图: view, 示例: example, 依赖: dependency, 枚举: enum, 选项: option, 参数: parameter,
  目录: directory, 仓储: repository, 处理器: handler, 渠道: channel, 供应商: provider, 引擎: engine, 驱动: driver, 节点: node,
  指令: command, 套件: package, コマンド: command, コンポーネント: component, サービス: service, テーブル: table }
# Other names of a folder or a set that holds such things.
synonyms: { language: [locale, translation, i18n, lang], locale: [language, translation, i18n, lang], endpoint: [route],
  subagent: [agent], subcommand: [command], page: [view], migration: [migrate, version] }
# The kinds of declaration that a noun may count.
kinds: { test: [test], spec: [test], tool: [tool], route: [route], endpoint: [route], router: [mount], table: [table],
  service: [service], container: [service], job: [service], crate: [service], package: [service], command: [command],
  subcommand: [command], option: [option], flag: [option], target: [task], script: [task], recipe: [task],
  variable: [variable, assignment], function: [function], method: [function], class: [type], model: [type, table],
  entity: [type, table] }
# Nouns that fit the files of any folder, and the members of any set.
file_nouns: [file, module, script, folder, directory, subdirectory, package]
member_nouns: [member, value, variant, entry, item, field, column, key, method, type, kind, option, property, case, total]
# Files that serve their folder, and are not one of the things in it.
support_files: [index, __init__, mod, readme, base, types, conftest, claude, agents, common, utils]
# What these count is no part of a repository.
measures: [line, loc, char, character, token, time, space, pixel, px, month, year, request, retry, attempt, point, word, bit,
  digit, way, thing, step, commit, user, star, worker, thread, core, result, error, warning, failure, assertion]
# Words that end the phrase that a number opens.
stop_words: [of, in, "on", at, to, for, from, with, and, or, the, a, an, is, are, was, has, as, by, per, that, this, its, across, via,
  more, other, new, additional, remaining, failing, failed, skipped]
# Ahead of a number, these make it a limit, a rank, a change or a label.
limiting_words: [to, max, maximum, most, last, first, top, next, every, per, each, only, under, within, of, by, from, add, adds, added,
  removed, deleted, other, remaining, step, phase, stage, level, tier, version, v, part, day, week, port, http, "<", "≤", "#", "-", "–", "/",
  "+", "$", "×", "→", 第, 前, 每, 多, 增, 另]
floor_words: [over, than, least, ">", "≥", 过, 少]
rough_words: [about, around, approximately, approx, roughly, nearly, almost, "~", "≈", 约, 約, 近]
# Over a column, these say that it holds counts.
total_words: [count, number, total, qty, 数量, 个数, 總數, 总数, 数]

# Beside the manifests, files with these in their name may give a version.
version_files: [version, dockerfile, compose, makefile, gradle.properties, cmakelists, .props, .pbxproj, .xcconfig, .gemspec,
  project.swift, manifest.json, platformio.ini, global.json, .nvmrc, chart.yaml]
# A line of only these words ahead of a version gives the project's own.
own_version_words: [version, name, app, marketing, project, current, const, let, var, val, static, final, public, pub, export, string, str, prefix]
# Just ahead of a version, these give it as today's.
current_words: [current, latest, 当前, 目前, 最新, 現在, 현재]
# A line of a build file, in lower case and without spaces, that needs a toolchain: the version given here, or else
# the one that follows it. The first that is found counts.
floors:
  - { file: CMakeLists.txt, line: cmake_minimum_required(version, of: cmake }
  - { file: Cargo.toml, line: edition="2024", of: rust, needs: "1.85" }
  - { file: Cargo.lock, line: version=4, of: rust, needs: "1.78" }
  - { file: Package.swift, line: "//swift-tools-version:6.2", of: xcode, needs: "26" }
  - { file: Package.swift, line: "//swift-tools-version:6", of: xcode, needs: "16" }
# A dependency that from this major release on needs a toolchain. The first that is found counts.
needs:
  - { dependency: astro, from: 6, of: node, needs: "22.12" }
  - { dependency: vite, from: 7, of: node, needs: "20.19" }
  - { dependency: next, from: 16, of: node, needs: "20.9" }
  - { dependency: "@nestjs/core", from: 11, of: node, needs: "20" }
  - { dependency: next, from: 14, of: node, needs: "18.17" }
  - { dependency: vite, from: 5, of: node, needs: "18" }
  - { dependency: django, from: 6, of: python, needs: "3.12" }
  - { dependency: django, from: 5, of: python, needs: "3.10" }

# Families of licences, as a page spells them, with words from the opening of their text.
licences: { MIT: "permission is hereby granted, free of charge, to any person obtaining a copy", Apache: apache license,
  AGPL: gnu affero general public license, LGPL: gnu lesser general public license, GPL: gnu general public license,
  BSD: redistribution and use in source and binary forms, MPL: mozilla public license, ISC: isc license,
  Unlicense: free and unencumbered software }
# In the heading of the section that gives it.
licence_words: [licens, licenc, licenç, lizenz, лиценз, 许可, 协议, 授權, ライセンス, 라이선스]
