# Credentials that their issuer marks with a prefix. `length` bounds what follows it. The alphabets are
# `upper` (A-Z 0-9), `hex`, `alnum`, `url` (alnum, - and _) and `dotted` (url, . and /).
# `unsure` marks a kind that is often public or expired, and so is never more than suspicious.
tokens:
  - { name: Anthropic API key, prefixes: [sk-ant-], alphabet: url, length: [32, 200] }
  - { name: OpenAI API key, prefixes: [sk-proj-, sk-svcacct-, sk-admin-], alphabet: url, length: [32, 250] }
  - { name: OpenRouter API key, prefixes: [sk-or-v1-], alphabet: hex, length: [48, 80] }
  - { name: model provider's API key, prefixes: [sk-], alphabet: url, length: [28, 200] }
  - { name: GitHub token, prefixes: [ghp_, gho_, ghu_, ghs_, ghr_], alphabet: alnum, length: [36, 251] }
  - { name: GitHub token, prefixes: [github_pat_], alphabet: url, length: [60, 250] }
  - { name: GitLab token, prefixes: [glpat-], alphabet: dotted, length: [20, 300] }
  - { name: AWS access key, prefixes: [AKIA, ASIA], alphabet: upper, length: [16, 16] }
  - { name: Tencent Cloud key, prefixes: [AKID], alphabet: alnum, length: [32, 32] }
  - { name: Alibaba Cloud key, prefixes: [LTAI], alphabet: alnum, length: [16, 20] }
  - { name: Google API key, prefixes: [AIza], alphabet: url, length: [35, 35] }
  - { name: Google OAuth secret, prefixes: [GOCSPX-], alphabet: url, length: [28, 28] }
  - { name: Google access token, prefixes: [ya29.], alphabet: dotted, length: [50, 2048], unsure: true }
  - { name: Slack token, prefixes: [xoxb-, xoxp-, xoxa-, xoxs-, xoxc-, xapp-], alphabet: url, length: [30, 250] }
  - { name: Stripe key, prefixes: [sk_live_, rk_live_], alphabet: alnum, length: [24, 250] }
  - { name: Stripe test key, prefixes: [sk_test_], alphabet: alnum, length: [24, 250], unsure: true }
  - { name: webhook signing secret, prefixes: [whsec_], alphabet: alnum, length: [32, 100], unsure: true }
  - { name: npm token, prefixes: [npm_], alphabet: alnum, length: [36, 36] }
  - { name: PyPI token, prefixes: [pypi-AgE], alphabet: url, length: [50, 1000] }
  - { name: Hugging Face token, prefixes: [hf_], alphabet: alnum, length: [34, 40] }
  - { name: Groq API key, prefixes: [gsk_], alphabet: alnum, length: [48, 60] }
  - { name: xAI API key, prefixes: [xai-], alphabet: alnum, length: [60, 100] }
  - { name: Perplexity API key, prefixes: [pplx-], alphabet: alnum, length: [40, 60] }
  - { name: NVIDIA API key, prefixes: [nvapi-], alphabet: url, length: [60, 80] }
  - { name: Tavily API key, prefixes: [tvly-], alphabet: url, length: [28, 80] }
  - { name: Context7 API key, prefixes: [ctx7sk-], alphabet: url, length: [32, 60] }
  - { name: Figma token, prefixes: [figd_], alphabet: url, length: [36, 60] }
  - { name: Linear API key, prefixes: [lin_api_], alphabet: alnum, length: [40, 40] }
  - { name: Notion token, prefixes: [ntn_], alphabet: alnum, length: [40, 60] }
  - { name: Supabase key, prefixes: [sbp_, sb_secret_], alphabet: url, length: [30, 60] }
  - { name: Sentry token, prefixes: [sntrys_, sntryu_], alphabet: dotted, length: [60, 400] }
  - { name: SendGrid API key, prefixes: [SG.], alphabet: dotted, length: [66, 66] }
  - { name: DigitalOcean token, prefixes: [dop_v1_], alphabet: hex, length: [64, 64] }
  - { name: Shopify token, prefixes: [shpat_, shpss_], alphabet: hex, length: [32, 32] }
  - { name: Atlassian token, prefixes: [ATATT3], alphabet: url, length: [100, 250] }
  - { name: Docker Hub token, prefixes: [dckr_pat_], alphabet: url, length: [27, 60] }
  - { name: Telegram bot token, prefixes: [":AA"], alphabet: url, length: [33, 33] }
  - { name: Slack webhook, prefixes: [hooks.slack.com/services/], alphabet: dotted, length: [40, 100] }
  - { name: Discord webhook, prefixes: [discord.com/api/webhooks/, discordapp.com/api/webhooks/], alphabet: dotted,
      length: [70, 120] }
  - { name: Feishu webhook, prefixes: [/open-apis/bot/v2/hook/], alphabet: url, length: [36, 36] }
  - { name: JSON web token, prefixes: [eyJ], alphabet: dotted, length: [80, 4096], unsure: true }

# A name that ends in one of these is given a credential by `=` or `:`. Letter case does not matter.
names: [key, token, secret, password, passwd, pwd, passphrase, credential, authorization, 密码, 密钥, 秘钥, 令牌, 口令]
# `key` alone is too common: it needs one of these before it.
key_kinds: [api, access, secret, private, auth, app, license, master, signing, encryption, service, admin, role,
  subscription, account]
# A name that holds one of these is not given a secret.
public_names: [public, publishable, anon, page, next, continuation, cursor, sync, csrf, idempotency, file, doc, node,
  folder, sheet, wiki, obj]
# A value that starts with one of these is made to be published.
public_prefixes: [phc_, pk_live_, pk_test_, pk-lf-, pk.eyJ, sb_publishable_]
# A value that holds one of these stands in for a credential.
placeholders: [example, your, xxxx, dummy, fake, sample, changeme, change_me, change-me, placeholder, redacted,
  replace, insert, here, test, mock, todo, secret, password, token, apikey, api_key, api-key, deadbeef, abc123, pass123, p@ss]
# Hosts whose passwords open nothing for a stranger.
harmless_hosts: [localhost, "127.", 0.0.0.0, example, host, .local, .test, .invalid]

# Words by which the lines around a credential show it as an example of what not to do.
teaching_words: [example, e.g., never, "don't", do not, bad, wrong, avoid, insecure, vulnerable, hardcod, hard-cod, fake,
  dummy, sample, ❌, 示例, 例如, 错误, 不要, 禁止]
# On a line with one of these, a URL is the server to which the key beside it is sent.
base_url_words: [base_url, baseurl, base-url, base url, api_base, apibase, api_url, apiurl, api_host, endpoint, /v1, 接口地址]
