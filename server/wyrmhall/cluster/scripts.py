"""The Lua that runs in Redis. ARGV[1] is always the prefix of our keys.

All that a node holds is in three keys of its own, which expire together: `leases:NODE`,
`users:NODE` and `watchers:NODE`. So one heartbeat renews every lease, and a dead node leaves
nothing behind. A node is alive while its `leases` key exists.
"""

_LIVE_NODES = """
local prefix = ARGV[1]
local function live_nodes()
  local live = {}
  for _, node in ipairs(redis.call('SMEMBERS', prefix .. 'nodes')) do
    if redis.call('EXISTS', prefix .. 'leases:' .. node) == 1 then
      live[#live + 1] = node
    else
      redis.call('SREM', prefix .. 'nodes', node)
    end
  end
  return live
end
local function holder(nodes, kind, member)
  for _, node in ipairs(nodes) do
    if redis.call('SISMEMBER', prefix .. kind .. ':' .. node, member) == 1 then return node end
  end
end
"""

# node, lease_ms, whether to start afresh, then (change, name, value) triples.
# Returns the live nodes and the owner for each claim, or nothing if the node has expired.
BEAT = (
    _LIVE_NODES
    + """
local node = ARGV[2]
local leases, users = prefix .. 'leases:' .. node, prefix .. 'users:' .. node
local watchers = prefix .. 'watchers:' .. node
if ARGV[4] == '1' then
  redis.call('DEL', leases, users, watchers)
  redis.call('SADD', leases, '')
elseif redis.call('EXISTS', leases) == 0 then
  return false
end
redis.call('SADD', prefix .. 'nodes', node)
local nodes, owners = live_nodes(), {}
for i = 5, #ARGV, 3 do
  local change, name = ARGV[i], ARGV[i + 1]
  if change == 'claim' then
    local owner = holder(nodes, 'leases', name)
    if not owner then redis.call('SADD', leases, name) end
    owners[#owners + 1] = owner or node
  elseif change == 'release' then redis.call('SREM', leases, name)
  elseif change == 'online' then redis.call('SADD', users, name)
  elseif change == 'offline' then redis.call('SREM', users, name)
  elseif change == 'watched' then redis.call('HSET', watchers, name, ARGV[i + 2])
  elseif change == 'unwatched' then redis.call('HDEL', watchers, name)
  end
end
for _, key in ipairs({leases, users, watchers}) do redis.call('PEXPIRE', key, ARGV[3]) end
return {nodes, owners}
"""
)

# node.
LEAVE = """
for _, kind in ipairs({'leases:', 'users:', 'watchers:'}) do
  redis.call('DEL', ARGV[1] .. kind .. ARGV[2])
end
redis.call('SREM', ARGV[1] .. 'nodes', ARGV[2])
"""

# `leases` or `users`, then names. Returns those that a live node holds.
HELD = (
    _LIVE_NODES
    + """
local nodes, held = live_nodes(), {}
for i = 3, #ARGV do
  if holder(nodes, ARGV[2], ARGV[i]) then held[#held + 1] = ARGV[i] end
end
return held
"""
)

ONLINE_COUNT = (
    _LIVE_NODES
    + """
local count = 0
for _, node in ipairs(live_nodes()) do
  count = count + redis.call('SCARD', prefix .. 'users:' .. node)
end
return count
"""
)

# Tables. Returns, for each, its attendance on every node.
ATTENDANCE = (
    _LIVE_NODES
    + """
local nodes, found = live_nodes(), {}
for i = 2, #ARGV do
  local parts = {}
  for _, node in ipairs(nodes) do
    local part = redis.call('HGET', prefix .. 'watchers:' .. node, ARGV[i])
    if part then parts[#parts + 1] = part end
  end
  found[i - 1] = parts
end
return found
"""
)

# The pool's key, user, item, whether to replace.
POOL_PUT = """
local before = redis.call('HGET', ARGV[2], ARGV[3])
if ARGV[5] == '1' or not before then redis.call('HSET', ARGV[2], ARGV[3], ARGV[4]) end
return before
"""

_HOLDS = """
local function holds(user, id)
  local item = redis.call('HGET', ARGV[2], user)
  return item and cjson.decode(item).id == id
end
"""

# The pool's key, then (user, item id) pairs.
POOL_DROP = (
    _HOLDS
    + """
for i = 3, #ARGV, 2 do
  if holds(ARGV[i], ARGV[i + 1]) then
    redis.call('HDEL', ARGV[2], ARGV[i])
    redis.call('DEL', ARGV[1] .. 'claim:' .. ARGV[i + 1])
  end
end
"""
)

# The pool's key, lease_ms, then (user, item id) pairs.
POOL_CLAIM = (
    _HOLDS
    + """
for i = 4, #ARGV, 2 do
  local claimed = redis.call('EXISTS', ARGV[1] .. 'claim:' .. ARGV[i + 1]) == 1
  if claimed or not holds(ARGV[i], ARGV[i + 1]) then return 0 end
end
for i = 4, #ARGV, 2 do redis.call('SET', ARGV[1] .. 'claim:' .. ARGV[i + 1], 1, 'PX', ARGV[3]) end
return 1
"""
)

# key, window_ms.
COUNT = """
local key = ARGV[1] .. 'count:' .. ARGV[2]
local count = redis.call('INCR', key)
if count == 1 then redis.call('PEXPIRE', key, ARGV[3]) end
return count
"""
