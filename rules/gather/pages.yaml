# A page with one of these words in its path or title sets out to describe the project as it is.
standing_words: [guide, guides, manual, handbook, reference, tutorial, howto, how, faq, quickstart, quick, started, setup,
  install, installation, usage, using, config, configuration, deploy, deployment, release, releasing, troubleshooting, runbook,
  api, cli, commands, architecture, structure, overview, conventions, standards, rules, stack, schema, index, documentation,
  development, testing, contributing, hacking, security, guia, guía, anleitung, руководство, 指南, 手册, 说明, 說明, 教程, 规范, 架构, 结构, 概述, 介绍, 配置, 部署, 安装, 快速,
  ガイド, 設定, 가이드]
# Shortly before a path, these tell the reader to make it.
making_words: [create, creating, save, 创建, 新建, 保存, 作成]
# A heading with one of these tells of work that was done, or of what an earlier version had.
work_done: [recently completed, completed work, completed task, changes made, bugs fixed, fixes applied, what was done,
  files changed, files modified, migration from v, not in this, no longer, are gone, 已完成, 已修复, 修改内容]
months: [january, february, march, april, may, june, july, august, september, october, november, december, jan, feb, mar, apr,
  jun, jul, aug, sep, sept, oct, nov, dec]
# With one of these before it, a name only shows how names are written.
case_styles: [camelcase, pascalcase, snake_case, kebab-case, 驼峰]
