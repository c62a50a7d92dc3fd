# What `--online` may ask, and how it reads the answers. A domain covers the names below it.

# Names of machines on the user's own network, whatever they resolve to.
local_domains: [localhost, local, internal, lan, home, corp, intranet, localdomain, home.arpa]
# Reserved for examples, or used as identifiers and not as pages.
unasked_domains: [example, example.com, example.org, example.net, test, invalid, schemas.microsoft.com,
  schemas.android.com, schemas.openxmlformats.org, schemas.xmlsoap.org]
# A parameter whose name ends in one of these carries a credential.
secret_parameters: [token, key, secret, password, passwd, pwd, pass, sig, signature, auth, code, credential, session,
  sessionid, sid, jwt, ticket, otp]
# A request to one of these does something.
acting_domains: [hooks.slack.com, hooks.zapier.com, webhook.office.com, webhook.site, maker.ifttt.com, hc-ping.com,
  cronitor.link, api.day.app, sctapi.ftqq.com, ntfy.sh, api.telegram.org]
acting_words: [webhook, webhooks, webhook-test, hook, hooks, build_hooks, trigger, unsubscribe, logout, robot]
# A redirect to a host or a path with one of these words asks the reader to sign in.
login_words: [login, log-in, signin, sign-in, sign_in, sso, saml, oauth, oauth2, authorize, servicelogin, accounts, auth]
# Hosts whose first two path segments name a git repository.
forges: [github.com, gitlab.com, bitbucket.org, codeberg.org, gitee.com]
forge_pages: [orgs, settings, features, marketplace, sponsors, topics, apps, users, groups, about, login, advisories,
  collections, enterprise, user-attachments, security, solutions, resources, notifications, "-"]
# Hosts that answer 404 to a stranger for a page that is only private.
discreet_domains: [github.com, githubusercontent.com, gitlab.com, bitbucket.org, huggingface.co, notion.so, notion.site,
  atlassian.net, linear.app, figma.com, docs.google.com, drive.google.com, feishu.cn, npmjs.com, hub.docker.com]
# A host that starts with one of these, or a path that ends in one, is an endpoint: it may have no page to get.
endpoint_words: [api, mcp, sse, graphql, rpc, v1, v2, v3, v4, v1beta, completions, messages]
