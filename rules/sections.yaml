# Which sections of an instruction file could load on demand.

# A heading with one of these names material to look things up in.
reference_words: [reference, appendix, glossary, example, changelog, history, faq, troubleshooting, schema, catalog,
  cheat, endpoints, 参考, 附录, 示例, 术语, 速查, 手册, 历史, 常见问题, 资料]
# As does a section with this share of its bytes in tables and code blocks.
reference_share: 0.6
# Unless its heading says that every task needs it.
rule_words: [mandatory, critical, important, always, must, rule, convention, command, 必须, 规则, 重要, 规范, 命令]
