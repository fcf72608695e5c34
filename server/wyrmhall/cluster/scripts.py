"""The Lua that runs in Redis. ARGV[1] is always the prefix of our keys.

All that a node holds is in keys of its own, which expire together: `leases:NODE`, `users:NODE`,
`watchers:NODE` and `node:NODE`. So one heartbeat renews every lease, and a dead node leaves
nothing behind. A node is alive while its `leases` key exists.

`node:NODE` holds the number of the node's last heartbeat, whether its store is SQLite, and a sample
of its users if it has many. A node that has this key joined only after it had subscribed, so it is
dead once its subscription is gone.
Nodes of 0.1.0 lack the key, and keep their lease while they are not subscribed.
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

_OWN_KEYS = """
local function keys_of(node)
  local keys = {}
  for i, kind in ipairs({'leases:', 'users:', 'watchers:', 'node:'}) do
    keys[i] = ARGV[1] .. kind .. node
  end
  return unpack(keys)
end
local function renew(node, ms)
  for _, key in ipairs({keys_of(node)}) do redis.call('PEXPIRE', key, ms) end
end
local function remove(node)
  redis.call('DEL', keys_of(node))
  redis.call('SREM', ARGV[1] .. 'nodes', node)
end
"""

# Maps each node to whether it is subscribed. The map is empty if Redis will not say.
_SUBSCRIBED = """
local function subscriptions(nodes)
  local channels, subscribed = {}, {}
  for i, node in ipairs(nodes) do channels[i] = ARGV[1] .. 'to:' .. node end
  local counts = redis.pcall('PUBSUB', 'NUMSUB', unpack(channels))
  for i = 1, #counts / 2 do subscribed[nodes[i]] = counts[2 * i] > 0 end
  return subscribed
end
"""

# node, an empty batch of messages. Tries every command that a node needs.
# Returns the first that is refused, with the reason, or else whether subscriptions can be seen.
CHECK = (
    _SUBSCRIBED
    + """
local key, to = ARGV[1] .. 'check:' .. ARGV[2], ARGV[1] .. 'to:'
for _, command in ipairs({
  {'DEL', key}, {'PEXPIRE', key, 1}, {'EXISTS', key}, {'PING'},
  {'SMEMBERS', key}, {'SISMEMBER', key, 1}, {'SCARD', key}, {'SREM', key, 1},
  {'HGET', key, 1}, {'HVALS', key}, {'HDEL', key, 1},
  {'SADD', key, 1}, {'HSET', key, 1, 1}, {'SET', key, 1}, {'INCR', key},
  {'PUBLISH', to .. 'all', ARGV[3]}, {'PUBLISH', to .. ARGV[2], ARGV[3]},
}) do
  local reply = redis.pcall(unpack(command))
  if type(reply) == 'table' and reply.err then
    return command[1] .. (command[1] == 'PUBLISH' and ' to ' .. to .. '*: ' or ': ') .. reply.err
  end
  redis.call('DEL', key)
end
return subscriptions({ARGV[2]})[ARGV[2]] and 1 or 0
"""
)

# node, lease_ms, this heartbeat's number, that of the last confirmed one or 0 to join, whether the
# store is SQLite, whether to look at subscriptions, the nodes that were last live or hung, and
# then (change, name, value) triples.
# Returns `ok`, the live nodes, the hung ones and the owner for each claim; or else a verdict.
BEAT = (
    _LIVE_NODES
    + _OWN_KEYS
    + _SUBSCRIBED
    + """
local node, number, confirmed = ARGV[2], tonumber(ARGV[4]), tonumber(ARGV[5])
local leases, users, watchers, state = keys_of(node)
local applied = tonumber(redis.call('HGET', state, 'beat'))
if applied and applied >= number then return {'overtaken'} end
if confirmed > 0 then
  if not applied or redis.call('EXISTS', leases) == 0 then return {'forgotten'} end
  if applied < confirmed then return {'behind'} end
end

local known = redis.call('SMEMBERS', prefix .. 'nodes')
local listed = {}
for _, other in ipairs(known) do listed[other] = true end
for other in string.gmatch(ARGV[8] .. ' ' .. node, '%S+') do
  if not listed[other] then known[#known + 1], listed[other] = other, true end
end
local subscribed = ARGV[7] == '1' and subscriptions(known) or {}
if subscribed[node] == false then return {'unsubscribed'} end

-- This must be the first write: a full Redis refuses a script only until it has written.
redis.call('HSET', state, 'beat', ARGV[4], 'sqlite', ARGV[6])
if confirmed == 0 then
  redis.call('DEL', leases, users, watchers)
  redis.call('SADD', leases, '')
end
redis.call('SADD', prefix .. 'nodes', node)
for other, heard in pairs(subscribed) do
  if not heard and redis.call('EXISTS', prefix .. 'node:' .. other) == 1 then remove(other) end
end

local nodes, hung, owners = live_nodes(), {}, {}
for _, other in ipairs(nodes) do
  subscribed[other] = nil
  if confirmed == 0 and other ~= node
    and (ARGV[6] == '1' or redis.call('HGET', prefix .. 'node:' .. other, 'sqlite') == '1') then
    remove(node)
    return {'other store', other}
  end
end
for other, heard in pairs(subscribed) do
  if heard then hung[#hung + 1] = other end
end

for i = 9, #ARGV, 3 do
  local change, name = ARGV[i], ARGV[i + 1]
  if change == 'claim' then
    local owner = holder(nodes, 'leases', name)
    if not owner then redis.call('SADD', leases, name) end
    owners[#owners + 1] = owner or node
  elseif change == 'release' then redis.call('SREM', leases, name)
  elseif change == 'online' then redis.call('SADD', users, name)
  elseif change == 'offline' then redis.call('SREM', users, name)
  elseif change == 'sampled' then redis.call('HSET', state, 'sample', ARGV[i + 2])
  elseif change == 'watched' then redis.call('HSET', watchers, name, ARGV[i + 2])
  elseif change == 'unwatched' then redis.call('HDEL', watchers, name)
  end
end
renew(node, ARGV[3])
return {'ok', nodes, hung, owners}
"""
)

# node, lease_ms, the number of the last confirmed heartbeat. Returns whether the lease still held.
RENEW = (
    _OWN_KEYS
    + """
local leases, _, _, state = keys_of(ARGV[2])
local applied = tonumber(redis.call('HGET', state, 'beat')) or 0
if applied < tonumber(ARGV[4]) or redis.call('EXISTS', leases) == 0 then return 0 end
renew(ARGV[2], ARGV[3])
return 1
"""
)

# node.
LEAVE = _OWN_KEYS + "remove(ARGV[2])"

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

# The size of a sample. Returns each node's number of users, and a sample of them joined by spaces.
ONLINE = (
    _LIVE_NODES
    + """
local found = {}
for i, node in ipairs(live_nodes()) do
  local users = prefix .. 'users:' .. node
  local count = redis.call('SCARD', users)
  if count <= tonumber(ARGV[2]) then
    found[i] = {count, table.concat(redis.call('SMEMBERS', users), ' ')}
  else
    found[i] = {count, redis.call('HGET', prefix .. 'node:' .. node, 'sample') or ''}
  end
end
return found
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

# key, window_ms, step. It reads with INCR, so that a node needs no right to GET.
COUNT = """
local key = ARGV[1] .. 'count:' .. ARGV[2]
local before = redis.call('INCR', key) - 1
local count = math.max(0, before + ARGV[4])
if count == 0 then redis.call('DEL', key)
elseif before == 0 then redis.call('SET', key, count, 'PX', ARGV[3])
elseif count ~= before + 1 then redis.call('SET', key, count, 'KEEPTTL')
end
return count
"""
