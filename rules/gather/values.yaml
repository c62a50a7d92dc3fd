# How a page's words for a value meet those of its name in code. Words are in lower case and in the singular.
# Parts of a name that only say that it is an amount.
bounds: [default, max, maximum, min, minimum, num, number, count, per, in, the, usd]
# Parts of a name that an amount's unit says already.
durations: [timeout, interval, ttl, delay, duration, period, time, age, expiry, expire, expiration, lifetime, window, limit]
sizes: [size, limit, length, character, char]
shares: [threshold, ratio, percent, pct, rate]
# The words that code would use.
glossary: { every: [interval], poll: [polling], expire: [expiry, expiration, ttl], expiry: [expire, expiration, ttl],
  expiration: [expire, expiry, ttl], valid: [expire, expiry, ttl], attempt: [retry], retry: [attempt], retried: [retry],
  cap: [limit], capped: [limit], concurrent: [concurrency, parallel], parallel: [concurrent, concurrency], character: [char, length],
  char: [length], kept: [retention], retained: [retention], message: [msg], connection: [conn], database: [db],
  超时: [timeout], 逾時: [timeout], 重试: [retry, attempt], 重試: [retry, attempt], 间隔: [interval], 間隔: [interval], 缓存: [cache],
  快取: [cache], 阈值: [threshold], 閾值: [threshold], 覆盖率: [coverage], 并发: [concurrent, concurrency], 並發: [concurrent, concurrency],
  批: [batch], 窗口: [window], 大小: [size], 长度: [length], 長度: [length], 过期: [expire, expiry, ttl], 過期: [expire, expiry, ttl],
  有效期: [expire, expiry, ttl], 限制: [limit], 上限: [limit, max], 最多: [max], 最大: [max], 至多: [max], 最小: [min], 最少: [min],
  延迟: [delay], 轮询: [poll, polling], 心跳: [heartbeat], 刷新: [refresh], 会话: [session], 连接: [connection], 请求: [request],
  响应: [response], 文件: [file], 上传: [upload], 下载: [download], 图片: [image], 消息: [message], 历史: [history], 日志: [log],
  队列: [queue], 线程: [thread, worker], 池: [pool], 页: [page], 密码: [password], 令牌: [token], 登录: [login], 冷却: [cooldown],
  保留: [retention], 清理: [cleanup], 同步: [sync], 检查: [check], 健康: [health], 失败: [failure], 任务: [task], 温度: [temperature],
  上下文: [context], 深度: [depth], 宽度: [width], 高度: [height], 权重: [weight], 相似度: [similarity], 防抖: [debounce],
  版本: [version], 数据库: [database, db], 限流: [rate, limit], 重连: [reconnect], 切换: [switch], 备份: [backup], 积分: [credit],
  タイムアウト: [timeout], リトライ: [retry], キャッシュ: [cache], サイズ: [size], 타임아웃: [timeout], 재시도: [retry], 캐시: [cache] }
# The types of a field that holds an amount.
number_types: [int, integer, long, float, double, number, decimal, duration, timespan, timeinterval, cgfloat, usize, u16, u32, u64,
  i32, i64, f32, f64, int32, int64, uint, uint32, uint64, float32, float64]
# A call with one of these in its name gives its last argument where it finds nothing.
getters: [get, getenv, getattr, env, optional]
