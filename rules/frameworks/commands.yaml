# Programs, their subcommands and their options.
argparse:
  languages: python
  conventions:
    - { call: [ArgumentParser, OptionParser], declare: command, alone: true, name: ['{prog.$text}', '{$stem}'] }
    - { call: add_parser, declare: command, name: '{0|name}' }
    - { call: add_parser, declare: alias, name: '{aliases}' }
    - { call: [ArgumentParser, add_parser], declare: inclusion, on: '{$self}', of: '{parents}' }
    - call: [add_subparsers, add_argument_group, add_mutually_exclusive_group]
    - call: [add_argument, add_option, addoption]
      unless: '{$receiver} ~ (?i)opt(ion)?s$'
      declare: option
      name: '{*} ~ ^--?\w[\w-]*$'
      value: '{default}'
    - { call: add_argument, when: '{action.$name} ~ BooleanOptionalAction$', declare: option, name: '{*} ~ ^--(.*) => --no-$1' }
    - { call: add_argument, when: ['{0} ~ ^(sub)?(command|cmd|action)$', '{choices}'], declare: command, block: true, name: '{choices}' }
    - { call: parse_known_args, declare: inclusion }

argparse-helpers:
  languages: python
  imports: argparse
  passes: { command: '(?i)parser|group|^(p|sp|sub|subs)$' }

click:
  languages: python
  imports: [click, rich_click, asyncclick, cloup]
  conventions:
    - annotation: [click.command, click.group, cloup.command, cloup.group]
      declare: command
      alone: true
      name: '{name|0|$target.$kebab}'
      open: ['{cls}', '{context_settings.ignore_unknown_options}']
    - { annotation: [command, group], when: '{$receiver}', declare: command, name: '{name|0|$target.$kebab}', open: '{context_settings.ignore_unknown_options}' }
    # Since 8.2 these endings are left out of the name.
    - { annotation: [command, group], unless: '{name|0}', declare: alias, name: '{$target.$kebab} ~ ^(.+)-(?:command|cmd|group|grp)$ => $1' }
    - { annotation: option, declare: option, name: &flags '{*} ~ (?:^|[/ ;])(--?\w[\w-]*) => $1', value: '{default}' }
    - { call: option, declare: option, on: '{$parent|$target}', name: *flags, value: '{default}' }
    - { annotation: version_option, declare: option, name: ['{*.$text} ~ ^--?[a-zA-Z][\w-]*$', --version] }
    - { annotation: confirmation_option, declare: option, name: [*flags, --yes] }
    - { annotation: password_option, declare: option, name: [*flags, --password] }
    - { call: add_command, declare: inclusion, of: '{0|cmd}', name: ['{1|name}', '*'] }
    # Any other decorator may add options.
    - annotation: '*'
      when: '{@command|@group}'
      unless: ['{$name} ~ ^(command|group|option|argument|pass_\w+)$', '{$receiver} ~ click']
      declare: inclusion
      on: '{@command|@group}'
      of: '{$name}'
      open: always
    - { call: '*', when: '{$bound|} {*.$name|*.*.$name} ~ (?i)options( |$)', unless: '{$name} ~ ^option$', declare: inclusion, on: '{$parent|$target}', of: '{*.$name|*.*.$name}', open: always }

typer:
  languages: python
  imports: typer
  conventions:
    - { call: Typer, declare: command, alone: true, name: ['{name}', '{$stem}'] }
    - annotation: command
      when: '{$receiver}'
      declare: command
      name: '{name|0|$target.$kebab}'
      open: '{context_settings.ignore_unknown_options|context_settings.allow_extra_args}'
    - { annotation: callback, declare: command, holder: true }
    - { annotation: callback, declare: inclusion, of: '{$self}' }
    - { call: add_typer, declare: inclusion, of: '{0}', name: ['{name}', '*'] }
    - call: Option
      declare: option
      name: ['{*.$text} ~ (?:^|[/ ])(--?[a-zA-Z][\w-]*) => $1', '--{$parameter.$kebab}']
      value: ['{$parameter.$default}', '{default|0} ~ ^[^-].*$']
    - call: Option
      when: '{$parameter.$default|default|0} ~ ^(True|False)$'
      unless: '{*.$text} ~ ^-'
      declare: option
      name: '--no-{$parameter.$kebab}'
    - { annotation: [command, callback], each: '{$optional}', declare: option, on: '{$self}', name: '--{$item.$kebab}', value: '{$item.$default}' }
    - { annotation: [command, callback], each: '{$optional}', when: '{$item.$default} ~ ^(True|False)$', declare: option, on: '{$self}', name: '--no-{$item.$kebab}' }
    - call: Argument

nox:
  languages: python
  imports: [nox, nox_poetry, nox_uv]
  conventions:
    - { annotation: session, declare: task, on: nox, name: '{name|$target}' }

cac:
  languages: js
  imports: cac
  conventions:
    - { call: cac, declare: command, alone: true, name: '{0|$stem}' }
    - { call: command, when: '{0} ~ ^[\w$]', declare: command, name: &word '{0} ~ ^[\w:.-]+' }

commander:
  languages: js
  imports: [commander, '@commander-js']
  passes: { command: '(?i)program|cli|cmd|command|parent' }
  conventions:
    - { call: [Command, createCommand], declare: command, alone: true, name: '{0|$stem}' }
    - { call: name, when: '{0.$text}', declare: alias, name: '{0}' }
    - { call: version, when: '{0}', unless: '{1}', declare: option, name: '-V --version ~ \S+' }
    - { call: [Option, createOption], declare: option, name: &spelt '{0} ~ (?:^|[ ,|])(--?\w[\w.-]*) => $1', value: '{default().0}' }
    - { call: addOption, unless: '{0.$name} ~ ^(Option|createOption)$', declare: inclusion, of: '{0}' }
    - { call: allowUnknownOption, declare: inclusion }
    - call: [description, summary, usage, argument, action, hook, addOption, helpOption, addHelpText, configureHelp, parse, parseAsync]

# A file that is handed its program need not import the library.
commander-style:
  languages: js
  conventions:
    - call: command
      when: ['{1.$form} ~ text', '{$maker|$receiver} ~ (?i)program|cli|command|yargs|^y$']
      declare: command
      block: true
      name: *word
    - { call: command, when: ['{0.$form} ~ text|name', '{$maker|$receiver} ~ (?i)program|cli|command|cmd|parent'], unless: '{$file.@yargs}', declare: command, name: *word }
    - { call: [alias, aliases], when: '{$maker} ~ ommand$', unless: '{1}', declare: alias, name: '{0}' }
    - { call: version, when: '{1} ~ ^-', declare: option, name: '{1} ~ (?:^|[ ,|])(--?\w[\w-]*) => $1' }
    - { call: addCommand, when: '{0.$form} ~ name|call', unless: '{0.id}', declare: inclusion, of: '{0}', name: '*' }
    - { call: [option, requiredOption], when: '{0} ~ ^-', declare: option, name: *spelt, value: '{default|3|2}' }
    - { call: [option, requiredOption], when: ['{0} ~ ^\$', '{1.$form} ~ text|name', '{$maker}'], declare: inclusion }

yargs:
  languages: js
  imports: yargs
  conventions:
    - { call: yargs, declare: command, alone: true, name: '{scriptName().0|$stem}' }
    - { call: yargs, declare: option, on: '{$self}', name: --version }
    - { call: command, when: '{1}', declare: command, block: true, name: *word }
    - { object: command, when: '{handler|builder|describe}', declare: command, alone: true, name: '{command} ~ ^[\w:.-]+' }
    - { object: command, when: '{handler|builder|describe}', declare: alias, name: '{aliases}' }
    - { call: command, unless: '{1}', declare: inclusion, of: '{0}', name: '*' }
    - { call: commandDir, declare: inclusion }
    - { call: [option, options], when: '{1}', unless: '{0} ~ ^-', declare: option, name: &dashed ['-{0} ~ ^-.$', '--{0}'], value: '{default}' }
    - { call: [option, options], each: '{1.alias.*|1.alias}', declare: option, name: &item ['-{$item} ~ ^-.$', '--{$item}'] }
    - { call: [option, options], unless: '{1}', each: '{0.$entries}', declare: option, name: '--{$item.$key}', value: '{$item.default}' }
    - { call: [option, options], unless: '{1}', each: '{0.$entries.alias}', declare: option, name: *item }
    - { call: command, each: '{2.$entries}', declare: option, on: '{$self}', name: '--{$item.$key}', value: '{$item.default}' }
    - { object: command, each: '{builder.$entries}', declare: option, on: '{$self}', name: '--{$item.$key}', value: '{$item.default}' }
    - { call: alias, when: '{1}', each: '{*}', declare: option, name: *item }
    - { call: [boolean, string, number, array, count, choices, default], when: '{$maker}', declare: option, name: *dashed }
    - call: [usage, positional, help, version, strict, demandCommand, example, scriptName, middleware]

node-options:
  languages: js
  imports: [util, 'node:util', meow]
  conventions:
    - { call: [parseArgs, meow], when: '{options|flags}', declare: command, alone: true, name: '{$stem}', open: '{strict} ~ false' }
    - { call: parseArgs, each: '{options.$entries}', declare: option, on: '{$self}', name: '--{$item.$key}', value: '{$item.default|$item.default.$value}' }
    - { call: meow, each: '{flags.$entries}', declare: option, on: '{$self}', name: '--{$item.$key.$kebab}', value: '{$item.default}' }
    - { call: [parseArgs, meow], declare: option, on: '{$self}', name: '-{options.$entries.short.$value|options.$entries.short|flags.$entries.shortFlag}' }

clap:
  languages: rust
  imports: [clap, structopt, arg]
  conventions:
    - annotation: derive
      when: '{*.$name} ~ \b(Parser|StructOpt)$'
      declare: command
      alone: true
      name: '{@command.name.$text|@clap.name.$text|@structopt.name.$text|$stem}'
    - { annotation: derive, when: '{*.$name} ~ \b(Args|Subcommand)$', declare: command, holder: true }
    - definition: member
      when: &is-subcommand '{$parent.@derive.*.$name} ~ \b(Parser|Subcommand|StructOpt)$'
      unless: '{@command.*.$name|@clap.*.$name} ~ ^(flatten|external_subcommand|skip)$'
      declare: command
      name: '{@command.name|@clap.name|@structopt.name|$target.$kebab}'
    - { definition: member, when: *is-subcommand, declare: inclusion, on: '{$self}', of: '{$bases}' }
    - { annotation: &command [command, clap, structopt], when: '{?flatten|?subcommand}', declare: inclusion, of: '{$bases}' }
    - { annotation: *command, when: '{?external_subcommand}', declare: inclusion }
    - { annotation: *command, when: '{?version|version}', declare: option, name: '-V --version ~ \S+' }
    - annotation: *command
      unless: '{?long|long}'
      declare: alias
      name: '{alias|aliases|visible_alias|visible_aliases}'
    - annotation: &argument [arg, clap, structopt]
      declare: option
      name: ['--{long}', '--{?long}{name|id|$target.$kebab}']
      value: '{default_value|default_value_t|@arg.default_value|@arg.default_value_t}'
    - { annotation: *argument, declare: option, name: ['-{short}', '-{?short}{$target} ~ ^-.'], value: '{default_value|default_value_t}' }
    - { annotation: *argument, when: '{?long|long}', declare: option, name: '--{alias|aliases|visible_alias|visible_aliases}' }
    - { annotation: *argument, declare: option, name: '-{short_alias|visible_short_alias}' }
    - { annotation: *argument, when: '{allow_hyphen_values} ~ true', declare: inclusion }
    # The standard library has a `Command::new` too.
    - call: [Command.new, App.new, SubCommand.with_name]
      when: '{about()|version()|subcommand()|subcommands()|get_matches()|arg().0.$receiver|$inside} ~ ^(about|version|subcommands?|get_matches|Arg)$'
      declare: command
      alone: true
      name: '{0}'
    - { call: [alias, aliases, visible_alias, visible_aliases], when: '{$maker}', unless: '{$inside} ~ ^args?$', declare: alias, name: '{0}' }
    - { call: [subcommand, subcommands], when: '{0}', declare: inclusion, of: '{0}', name: '*' }
    - { call: [arg, args], when: '{$maker|0.$receiver} ~ ^(new|with_name|Arg)$', declare: inclusion, of: '{0}' }
    - { call: version, when: '{$maker}', declare: option, name: '-V --version ~ \S+' }
    - { call: &builder [Arg.new, Arg.with_name], declare: option, name: '--{long().0}', value: '{default_value().0}' }
    - { call: *builder, declare: option, name: '-{short().0}', value: '{default_value().0}' }
    - { call: *builder, declare: option, name: '--{alias().0|visible_alias().0}' }

cobra:
  languages: go
  imports: github.com/spf13/cobra
  conventions:
    - { object: Command, declare: command, alone: true, name: ['{Use} ~ ^\S+', '{$stem}'], open: '{DisableFlagParsing|FParseErrWhitelist}' }
    - { object: Command, declare: alias, name: '{Aliases}' }
    - { object: Command, when: '{Version}', declare: option, on: '{$self}', name: '-v --version ~ \S+' }
    - { call: AddCommand, declare: inclusion, of: '{*}', name: '*' }
    - { call: [AddFlagSet, AddGoFlagSet, AddFlag], declare: inclusion, of: '{0}' }
    - call: [Flags, PersistentFlags, LocalFlags]

go-flags:
  languages: go
  imports: [flag, github.com/spf13/cobra, github.com/spf13/pflag]
  passes: { command: '(?i)cmd$|command$|flags$|^(f|fs|pf)$' }
  conventions:
    - { call: NewFlagSet, declare: command, alone: true, name: '{0.$text|$stem}' }
    - call: &types ['String*', 'Bool*', 'Int*', 'Uint*', 'Float*', 'Duration*', 'Count*', 'IP*', 'Bytes*', 'Var*', Func, TextVar]
      when: [&is-flag '{$receiver} {1.$form} ~ (?i)(flags?|set|cmd|command|^p?f|\bfs) ', '{$name} ~ VarP?$']
      declare: option
      name: '--{1}'
      value: ['{$name} {3} ~ .VarP (.*) => $1', '{$name} {2} ~ .Var (.*) => $1']
    - { call: *types, when: [*is-flag, '{$name} ~ VarP$'], declare: option, name: '-{2} ~ ^-.+', value: '{$name} {3} ~ .VarP (.*) => $1' }
    - { call: *types, when: *is-flag, unless: '{$name} ~ VarP?$|Func$|^Count', declare: option, name: '--{0}', value: '{-2}' }
    - { call: *types, when: [*is-flag, '{$name} ~ Func$|^CountP?$'], declare: option, name: '--{0}' }
    - { call: *types, when: [*is-flag, '{$name} ~ [^I]P$'], unless: '{$name} ~ VarP$', declare: option, name: '-{1} ~ ^-.+', value: '{2.$text}' }

# The standard library takes one dash as well as two.
go-flags-with-one-dash:
  languages: go
  imports: flag
  conventions:
    - { call: *types, when: [*is-flag, '{$name} ~ Var$'], declare: option, name: '-{1}', value: '{$name} {2} ~ .Var (.*) => $1' }
    - { call: *types, when: *is-flag, unless: '{$name} ~ Var$|P$', declare: option, name: '-{0}', value: '{$name} {1} ~ ^(?:\w*Func .*|\w+ (.*))$ => $1' }

urfave:
  languages: go
  imports: [github.com/urfave/cli, gopkg.in/urfave/cli]
  conventions:
    - { object: [App, Command], declare: command, name: '{Name|$stem}' }
    - { object: Command, declare: alias, name: '{Aliases}' }
    - { object: [App, Command], declare: inclusion, on: '{$self}', of: '{Flags}' }
    - { object: [App, Command], declare: inclusion, on: '{$self}', of: '{Commands|Subcommands}', name: '*' }
    - { object: '*Flag', declare: option, name: '--{Name} ~ ^[^,]+', value: '{Value}' }
    - { object: '*Flag', each: '{Aliases.*}', declare: option, name: *item }
    - { object: '*Flag', declare: variable, name: '{EnvVars|EnvVar}', value: '{Value}' }
