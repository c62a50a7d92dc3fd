- id: drift/dead-url
  summary: A link whose page is gone
  priority: P2
  axis: correctness
  finds: >-
    Under `--online`, a URL that answers 404 or 410. One that redirects to a sign-in page is suspicious, and so are a
    404 from a host that hides private pages that way, and a memory's URL that has moved for good.
  why: An agent that is sent to a dead page has to guess what it said.
  example: A memory says "the dashboard is at https://ops.example.com/old", which answers 404.
  leaves_alone: >-
    Time-outs, 403, 429, 5xx and API endpoints, which are unverifiable. URLs with a credential, webhooks, and loopback
    or private addresses are never requested.
  fixes: [correct-fact]
  thresholds:
    online_requests:
      default: 128
      about: Requests that `--online` makes at once
    online_requests_per_host:
      default: 4
      about: Requests that `--online` makes at once to one host and port
    online_request_seconds:
      default: 10
      about: Seconds that one request may take
    online_total_seconds:
      default: 120
      about: Seconds after which `--online` starts no more requests
    online_cache_hours:
      default: 24
      about: Hours for which the answer about a URL is kept
- id: drift/missing-repo
  summary: A remote repository or branch that is gone
  priority: P2
  axis: correctness
  finds: >-
    Under `--online`, a repository that has neither a page nor a list of branches, or a branch that its list lacks. It
    is only ever suspicious, as a private repository looks the same to a stranger.
  why: An agent that is told to clone it fails, or clones whatever has taken its name.
  example: A skill says `git clone -b stable https://git.example.com/tools.git`, and `stable` was deleted.
  leaves_alone: Repositories on hosts that do not answer, which are unverifiable.
  fixes: [correct-fact]
