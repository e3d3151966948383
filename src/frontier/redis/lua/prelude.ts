import { LOOK_AHEAD, SHORT_QUEUE } from '../../admission.js';
import { STATE } from './state.js';

/** A worker that has not been heard from for this long is dead, and its leases, slots and roles are free. */
export const LIFETIME = 15_000;

/**
 * `head` outlives a crawl, and says which one is under way. The records in a crawl's `state`:
 *   crawl             counts, the summed tallies, the crawl-wide pacing, who seeds, who ends, and who is idle
 *   worker:W          the hosts of its leases, and answers to calls that a reconnection may send again
 *   host:H            a host's pacing
 *   seen:K, job:J     true for a fingerprint that was seen, and for a job that is not yet committed
 * Its other keys:
 *   workers, numbers  when each worker's life runs out; who has which number
 *   parked:H, due     a host's jobs that BullMQ holds back until it is free; such hosts, by when they will be
 *   retries           when deferred jobs come due, by the workers' clocks
 *   held              jobs that wait for the levels before theirs
 *   outbox:W          jobs that are marked seen but may not have reached BullMQ; adopted:W, those taken over
 */
export const PRELUDE = `${STATE}
local crawl, worker

local function tell(id, topic) return rc('PUBLISH', call.base .. id, topic) > 0 end
local function tellAll() rc('PUBLISH', call.base .. 'all', 'all') end

-- One worker is woken, and wakes the next when it has found work, so that idle workers do not stampede.
local function wakeOne()
  for id in pairs(crawl.idle) do
    crawl.idle[id] = nil
    if tell(id, 'lease') then return end
  end
end

-- BullMQ has more to give than when a worker last found it empty.
local function noteArrival()
  crawl.arrivals = crawl.arrivals + 1
  wakeOne()
end

-- A host that nothing holds back costs no look at the clock: its latest lease and send are noted as UNTIMED.
local UNTIMED = -1
local function mark(pacing, event) pacing[event] = pacing.delay > 0 and now() or UNTIMED end
local function raise(pacing, field, time) pacing[field] = math.max(pacing[field], time) end
local function isAhead(time) return time > 0 and time > now() end
local function after(pacing, last) return math.max(pacing.delay > 0 and last + pacing.delay or 0, pacing.paused) end
local function nextLease(pacing) return after(pacing, pacing.lastLease) end

local function hostOf(name)
  local host = get('host:' .. name) or set('host:' .. name, newPacing())
  if not isAhead(host.paused) then host.paused = 0 end
  if not isAhead(host.closed) then host.closed = 0 end
  return host
end

-- Notes when a host's best parked job is to come back. Follows every change to the host.
local function reckon(name)
  local host = hostOf(name)
  if host.parked == 0 then return end
  if host.closed == 0 and host.leased >= call.concurrencyPerHost then return rc('ZREM', key('due'), name) end
  rc('ZADD', key('due'), host.closed > 0 and 0 or nextLease(host), name)
end

local function release(holder, token)
  local name = holder.slots[token]
  if not name then return end
  local host = hostOf(name)
  holder.slots[token], host.leased, crawl.leased = nil, host.leased - 1, crawl.leased - 1
  reckon(name)
end

-- Only the worker whose start requests failed may end a crawl that lacks some. If it leaves, another reads them again.
local function isDry() return (crawl.seeded or crawl.failedSeeder == me) and crawl.open == 0 end

local function hasRoom()
  local waiting = crawl.open - crawl.leased
  return waiting < ${SHORT_QUEUE} or (waiting < ${LOOK_AHEAD} and next(crawl.idle) ~= nil)
end
local function feedSeeder()
  if not (crawl.hungry and hasRoom()) then return end
  tell(crawl.hungry, 'room')
  crawl.hungry = nil
end

local function count(tally)
  for counter, amount in pairs(tally) do crawl.totals[counter] = (crawl.totals[counter] or 0) + amount end
end

-- Frees all that a worker held, but for its outbox.
local function dismiss(id)
  local holder = get('worker:' .. id)
  if holder then
    for token in pairs(holder.slots) do release(holder, token) end
    holder.isDismissed = true
  end
  for _, role in ipairs({ 'seeder', 'failedSeeder', 'ender' }) do if crawl[role] == id then crawl[role] = nil end end
  local numbers = rc('HGETALL', key('numbers'))
  for index = 1, #numbers, 2 do
    if numbers[index + 1] == id then rc('HDEL', key('numbers'), numbers[index]) end
  end
  crawl.idle[id], crawl.arrivals = nil, crawl.arrivals + 1
  tellAll()
end

local function removeDeadWorkers()
  for _, id in ipairs(rc('ZRANGEBYSCORE', key('workers'), '-inf', now())) do
    dismiss(id)
    rc('ZREM', key('workers'), id)
    for _, box in ipairs({ key('outbox:' .. id), key('adopted:' .. id) }) do
      local jobs = rc('HGETALL', box)
      rc('DEL', box)
      setFields(key('adopted:' .. me), jobs)
    end
  end
end
`;

/**
 * A script that a member runs. It first reads the records that `call.reads` names. With a serial number, it takes effect
 * once however often it is sent. Its reply is the answer, and the worker's count of writes before and after it.
 */
export function memberScript(body: string): string {
  return `${PRELUDE}
read({ 'crawl', 'worker:' .. me, unpack(call.reads or {}) })
crawl, worker = get('crawl'), get('worker:' .. me)
if not (crawl and worker) or crawl.id ~= call.crawl then
  local ended = rc('HMGET', head, 'finished', 'ending')
  return { ended[1] == call.crawl and ended[2] or '{"fault":"lost"}' }
end
crawl.delay = call.requestDelay
if worker.isDismissed then
  -- It was taken for dead, and is back.
  rc('HSETNX', key('numbers'), call.number, me)
  if rc('HGET', key('numbers'), call.number) ~= me then return { '{"fault":"replaced"}' } end
  rc('ZADD', key('workers'), now() + ${LIFETIME}, me)
  worker.isDismissed = nil
end
local writes, serial = worker.writes, call.serial and tostring(call.serial)
if serial and worker.receipts[serial] then return { worker.receipts[serial], writes, writes } end
local function run() ${body} end
local answer = cjson.encode(run() or {})
if serial then
  for earlier in pairs(worker.receipts) do if tonumber(earlier) <= call.answered then worker.receipts[earlier] = nil end end
  worker.receipts[serial] = answer
end
for name in pairs(records) do
  if isChanged(name) then
    worker.writes = writes + 1
    break
  end
end
save()
return { answer, writes, worker.writes }`;
}
