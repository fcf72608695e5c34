"""The Lua that runs in Redis. ARGV[1] is always the prefix of our keys.

All that a node holds is in keys of its own, which expire together: `leases:NODE`, `users:NODE`,
`watchers:NODE` and `node:NODE`. So one heartbeat renews every lease, and a dead node leaves
nothing behind. A node is alive while its `leases` key exists.

`node:NODE` holds the number of the node's last heartbeat, whether its store is SQLite, and a sample
of its users if it has many. A node that has this key joined only after it had subscribed, so it is
dead once its subscription is gone.
Nodes of 0.1.0 lack the key, and keep their lease while they are not subscribed.

So that nothing is looked up node by node, `index:leases`, `index:users` and `index:watchers` name
the nodes that hold each table or user. They only say where to look: the node's own key decides.
`roll` has what the last roll call found, and how far each index has been cleared of dead nodes.
Nodes of 0.1.0, whose ids lack the leading dash, write no index. While one may be there, every node
is looked at and every multicast goes to all.
"""

_NODES = """
local prefix = ARGV[1]
local roll = prefix .. 'roll'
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
local function keeps_indexes(node) return string.sub(node, 1, 1) == '-' end
local function all_are_indexed()
  return tonumber(redis.call('HGET', roll, 'indexed')) == redis.call('SCARD', prefix .. 'nodes')
end
local function listed(kind, name)
  local nodes = {}
  for node in string.gmatch(redis.call('HGET', prefix .. 'index:' .. kind, name) or '', '%S+') do
    nodes[#nodes + 1] = node
  end
  return nodes
end
"""

_HOLDERS = """
local function holds(node, kind, name)
  local key = prefix .. kind .. ':' .. node
  if kind == 'watchers' then return redis.call('HGET', key, name) end
  return redis.call('SISMEMBER', key, name) == 1
end
local function holder(nodes, kind, name)
  for _, node in ipairs(nodes) do
    if holds(node, kind, name) then return node end
  end
end
"""

_INDEXING = """
local function store(kind, name, nodes)
  if #nodes == 0 then redis.call('HDEL', prefix .. 'index:' .. kind, name)
  else redis.call('HSET', prefix .. 'index:' .. kind, name, table.concat(nodes, ' ')) end
end
local function set_listed(kind, name, node, wanted)
  local nodes = {wanted and node or nil}
  for _, other in ipairs(listed(kind, name)) do
    if other ~= node then nodes[#nodes + 1] = other end
  end
  store(kind, name, nodes)
end
local function clear_some(kind, cursor)
  local found = redis.call('HSCAN', prefix .. 'index:' .. kind, cursor, 'COUNT', 200)
  for i = 1, #found[2], 2 do
    local name, before, kept = found[2][i], found[2][i + 1], {}
    for node in string.gmatch(before, '%S+') do
      if holds(node, kind, name) then kept[#kept + 1] = node end
    end
    if table.concat(kept, ' ') ~= before then store(kind, name, kept) end
  end
  if found[1] == '0' then redis.call('HDEL', roll, kind)
  else redis.call('HSET', roll, kind, found[1]) end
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
  {'HGET', key, 1}, {'HVALS', key}, {'HDEL', key, 1}, {'HLEN', key}, {'HSCAN', key, 0},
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

# Removes the nodes that have died, and returns the live ones and the hung ones. After any change,
# each roll call clears a part of the indexes.
_ROLL_CALL = """
local function call_roll(known, looks, joining)
  local members = redis.call('SMEMBERS', prefix .. 'nodes')
  for node in string.gmatch(known, '%S+') do members[#members + 1] = node end
  local subscribed = looks and subscriptions(members) or {}
  for node, heard in pairs(subscribed) do
    if not heard and redis.call('EXISTS', prefix .. 'node:' .. node) == 1 then remove(node) end
  end

  local live, hung, indexed = live_nodes(), {}, true
  for _, node in ipairs(live) do
    subscribed[node] = nil
    indexed = indexed and keeps_indexes(node)
  end
  for node, heard in pairs(subscribed) do
    if heard then hung[#hung + 1] = node end
  end

  table.sort(live)
  local names = table.concat(live, ' ')
  local changed = joining or names ~= redis.call('HGET', roll, 'live')
  redis.call('HSET', roll, 'live', names, 'indexed', indexed and #live or 'not all')
  for _, kind in ipairs({'leases', 'users', 'watchers'}) do
    local cursor = changed and '0' or redis.call('HGET', roll, kind)
    if cursor then clear_some(kind, cursor) end
  end
  return live, hung
end
"""

# node, lease_ms, this heartbeat's number, that of the last confirmed one or 0 to join, whether the
# store is SQLite, whether to look at subscriptions, whether a roll call is due, the nodes that were
# last live, those that were hung, and then (change, name, value) triples.
# Returns `ok`, each claim's owner and, after a roll call, the live and hung nodes; or a verdict.
BEAT = (
    _NODES
    + _HOLDERS
    + _INDEXING
    + _OWN_KEYS
    + _SUBSCRIBED
    + _ROLL_CALL
    + """
local node, number, confirmed = ARGV[2], tonumber(ARGV[4]), tonumber(ARGV[5])
local joining, looks, known = confirmed == 0, ARGV[7] == '1', ARGV[9] .. ' ' .. ARGV[10]
local leases, users, watchers, state = keys_of(node)
local applied = tonumber(redis.call('HGET', state, 'beat'))
if applied and applied >= number then return {'overtaken'} end
if not joining then
  if not applied or redis.call('EXISTS', leases) == 0 then return {'forgotten'} end
  if applied < confirmed then return {'behind'} end
end
if looks and subscriptions({node})[node] == false then return {'unsubscribed'} end

-- This must be the first write: a full Redis refuses a script only until it has written.
redis.call('HSET', state, 'beat', ARGV[4], 'sqlite', ARGV[6])
if joining then
  redis.call('DEL', leases, users, watchers)
  redis.call('SADD', leases, '')
end

local live, hung, everyone
if joining or ARGV[8] == '1' or ARGV[9] ~= redis.call('HGET', roll, 'live')
  or not all_are_indexed() then
  redis.call('SADD', prefix .. 'nodes', node)
  live, hung = call_roll(known, looks, joining)
  everyone = not all_are_indexed() and live
end
for _, other in ipairs(joining and live or {}) do
  if other ~= node
    and (ARGV[6] == '1' or redis.call('HGET', prefix .. 'node:' .. other, 'sqlite') == '1') then
    remove(node)
    return {'other store', other}
  end
end

local function claim(name)
  local nodes = everyone or listed('leases', name)
  local owner = holder(nodes, 'leases', name)
  if owner then return owner end
  -- Its owner's lease has just run out, and the claimant must know whether that node hangs.
  if #nodes > 0 and not live then live, hung = call_roll(known, looks) end
  redis.call('SADD', leases, name)
  store('leases', name, {node})
  return node
end

local owners = {}
for i = 11, #ARGV, 3 do
  local change, name, value = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  if change == 'claim' then owners[#owners + 1] = claim(name)
  elseif change == 'release' then
    if redis.call('SREM', leases, name) == 1 then set_listed('leases', name, node, false) end
  elseif change == 'online' then
    if redis.call('SADD', users, name) == 1 then set_listed('users', name, node, true) end
  elseif change == 'offline' then
    if redis.call('SREM', users, name) == 1 then set_listed('users', name, node, false) end
  elseif change == 'watched' then
    if redis.call('HSET', watchers, name, value) == 1 then
      set_listed('watchers', name, node, true)
    end
  elseif change == 'unwatched' then
    if redis.call('HDEL', watchers, name) == 1 then set_listed('watchers', name, node, false) end
  elseif change == 'sampled' then redis.call('HSET', state, 'sample', value)
  end
end
renew(node, ARGV[3])
return {'ok', owners, live, hung}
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

# node. The last one to leave that keeps the indexes takes them with it.
LEAVE = (
    _NODES
    + _OWN_KEYS
    + """
remove(ARGV[2])
redis.call('HDEL', roll, 'indexed')
for _, node in ipairs(live_nodes()) do
  if keeps_indexes(node) then return end
end
local index = prefix .. 'index:'
redis.call('DEL', roll, index .. 'leases', index .. 'users', index .. 'watchers')
"""
)

# `leases` or `users`, then names. Returns those that a live node holds.
HELD = (
    _NODES
    + _HOLDERS
    + """
local kind, everyone, held = ARGV[2], not all_are_indexed() and live_nodes(), {}
for i = 3, #ARGV do
  if holder(everyone or listed(kind, ARGV[i]), kind, ARGV[i]) then held[#held + 1] = ARGV[i] end
end
return held
"""
)

# The size of a sample. Returns the number of users, if the index can tell. Otherwise it returns
# each node's number of users, and a sample of them joined by spaces.
ONLINE = (
    _NODES
    + """
if all_are_indexed() and not redis.call('HGET', roll, 'users') then
  return redis.call('HLEN', prefix .. 'index:users')
end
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

# Tables. Returns, for each, its attendance on every node that has any.
ATTENDANCE = (
    _NODES
    + """
local everyone, found = not all_are_indexed() and live_nodes(), {}
for i = 2, #ARGV do
  local parts = {}
  for _, node in ipairs(everyone or listed('watchers', ARGV[i])) do
    local part = redis.call('HGET', prefix .. 'watchers:' .. node, ARGV[i])
    if part then parts[#parts + 1] = part end
  end
  found[i - 1] = parts
end
return found
"""
)

# node, then for each batch of messages: the batch, a count, and that many (kind, name) pairs.
# Publishes each batch once to every other node that is listed for any of its pairs.
MULTICAST = (
    _NODES
    + """
local indexed, at = all_are_indexed(), 3
while at < #ARGV do
  local batch, last, told = ARGV[at], at + 1 + 2 * ARGV[at + 1], {[ARGV[2]] = true}
  for i = at + 2, last, 2 do
    for _, node in ipairs(indexed and listed(ARGV[i], ARGV[i + 1]) or {'all'}) do
      if not told[node] then redis.call('PUBLISH', prefix .. 'to:' .. node, batch) end
      told[node] = true
    end
  end
  at = last + 1
end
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
