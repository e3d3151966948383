/**
 * The start of every script. ARGV[1] is the call, as JSON, and the answer is JSON too. Times are Redis's own, so the
 * workers' clocks need not agree.
 *
 * All that a page's scripts touch is in one hash of packed records, so that each reads with one command and writes
 * with another. A script changes the records that `get` gives, and `save` stores those that differ.
 */
export const STATE = `
local rc = redis.call
local call = cjson.decode(ARGV[1])
local me, head, prefix = call.worker, call.base .. 'head', call.prefix
local function key(name) return prefix .. name end

local clock
local function now()
  if not clock then
    local time = rc('TIME')
    clock = time[1] * 1000 + time[2] / 1000
  end
  return clock
end

-- A record that does not exist is false.
local records, asRead = {}, {}
local function read(names)
  local unread = {}
  for _, name in ipairs(names) do if records[name] == nil then unread[#unread + 1] = name end end
  if not unread[1] then return end
  for index, packed in ipairs(rc('HMGET', key('state'), unpack(unread))) do
    local name = unread[index]
    records[name] = packed and cmsgpack.unpack(packed)
    asRead[name] = cmsgpack.pack(records[name])
  end
end
local function get(name)
  read({ name })
  return records[name]
end
local function set(name, record)
  records[name] = record
  return record
end
local function isChanged(name) return cmsgpack.pack(records[name]) ~= asRead[name] end

local function setFields(hash, fields)
  -- Lua can pass only so many arguments.
  for first = 1, #fields, 4000 do rc('HSET', hash, unpack(fields, first, math.min(first + 3999, #fields))) end
end
local function save()
  local fields = {}
  for name, record in pairs(records) do
    if isChanged(name) then
      local length = #fields
      fields[length + 1], fields[length + 2] = name, cmsgpack.pack(record)
    end
  end
  setFields(key('state'), fields)
end

local function newPacing()
  return { delay = 0, lastLease = 0, lastSend = 0, promised = 0, paused = 0, closed = 0, closedUntil = 0, leased = 0, parked = 0 }
end
local function newCrawl(id)
  local crawl = newPacing()
  crawl.id, crawl.totals, crawl.idle = id, {}, {}
  crawl.scheduled, crawl.open, crawl.held, crawl.level, crawl.arrivals = 0, 0, 0, 0, 0
  return crawl
end
`;
