# Context windows in tokens, by model id in lower case, with dashes for dots and without a vendor prefix or a date.
# From the model catalog in CodeBuddy 2.192 and from LiteLLM's list.
windows:
  8192: [gpt-4, moonshot-v1-8k]
  16385: [gpt-3-5-turbo]
  32768: [moonshot-v1-32k, qwen-max]
  128000: [gpt-4o, gpt-4o-mini, gpt-4-turbo, deepseek-chat, deepseek-reasoner, deepseek-r1, deepseek-v3, deepseek-v3-1,
    deepseek-v3-2, glm-4-5, glm-4-5-air, glm-4-5-flash, glm-4-6v]
  131072: [gpt-oss-120b, moonshot-v1-128k, kimi-k2, qwen-turbo, qwen3-30b-a3b, gemma-3-27b-it]
  200000: [claude-3-5-sonnet, claude-3-5-haiku, claude-3-7-sonnet, claude-sonnet-4, claude-sonnet-4-5, claude-haiku-4-5,
    claude-opus-4, claude-opus-4-1, claude-opus-4-5, o1, o3, o3-mini, o3-pro, o4-mini, glm-4-6, glm-4-7, glm-4-7-flash,
    glm-5, glm-5-1, glm-5-turbo, minimax-m2, minimax-m2-1, minimax-m2-5, minimax-m2-7]
  262144: [kimi-k2-thinking, kimi-k2-5, kimi-k2-6, kimi-k2-7-code, qwen3-max, qwen3-coder-next, qwen3-5-plus]
  400000: [gpt-5, gpt-5-mini, gpt-5-nano, gpt-5-codex, gpt-5-1, gpt-5-1-codex, gpt-5-2, gpt-5-2-codex, gpt-5-3-codex,
    gpt-5-4-mini, gpt-5-4-nano]
  500000: [grok-4-5, grok-4-6, grok-4-7, minimax-m3]
  1000000: [claude-sonnet-4-6, claude-sonnet-5, claude-opus-4-6, claude-opus-4-7, claude-opus-4-8, claude-opus-5,
    deepseek-v4-flash, deepseek-v4-pro, deepseek-v4-1-flash, glm-5-2, glm-5-3, glm-5-3-flash, qwen-plus, qwen-flash,
    qwen3-coder-plus, qwen3-coder-flash, qwen3-6-plus, qwen3-7-plus, qwen3-7-max, grok-4-3, gpt-4-1, gpt-4-1-mini,
    gpt-4-1-nano, gpt-5-4, gpt-5-5]
  1048576: [gemini-2-5-pro, gemini-2-5-flash, gemini-2-5-flash-lite, gemini-3-flash, gemini-3-1-pro, gemini-3-5-flash, kimi-k3]
# Some providers serve these with a larger window, so a higher limit proves nothing.
larger_elsewhere: [claude-sonnet-4, claude-sonnet-4-5, deepseek-r1, deepseek-v3, deepseek-v3-1, deepseek-v3-2, kimi-k2,
  qwen-max, qwen-turbo, qwen3-5-plus, minimax-m2-1, minimax-m2-5, minimax-m3, gpt-5-3-codex]
# The ids that agents' own catalogs know start with one of these.
catalog: [claude-fable, claude-haiku-4, claude-haiku-5, claude-opus-4-5, claude-opus-4-6, claude-opus-4-7, claude-opus-4-8,
  claude-opus-5, claude-sonnet-4-6, claude-sonnet-5, codestral, deepseek-flash, deepseek-v4, gemini-2-5, gemini-3, gemini-4,
  gemma-4, glm-5, gpt-4-1, gpt-4o, gpt-5, gpt-6, gpt-oss, grok-4, hy4, kimi-for-coding, kimi-k2-6, kimi-k2-7, kimi-k3, ling-3,
  magistral, mimo-v2, minimax-m2-5, minimax-m2-7, minimax-m3, minimax-m4, ministral, mistral, qwen3-5-plus, qwen3-6, qwen3-7,
  qwen3-8, qwen4, step-5]
