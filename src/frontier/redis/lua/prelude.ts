import { LOOK_AHEAD, SHORT_QUEUE } from '../../admission.js';

/** A worker that has not been heard from for this long is dead, and its leases, slots and roles are free. */
export const LIFETIME = 15_000;

/**
 * Shared by every script. ARGV[1] is the call, as JSON, and the answer is JSON too. Times are Redis's own, so the
 * workers' clocks need not agree.
 *
 * `head` outlives a crawl, and says which one is under way. A crawl's own keys:
 *   crawl             counters, the crawl-wide pacing, and who seeds and who ends
 *   totals            the summed tallies
 *   seen, open        fingerprints; the jobs that are not yet committed
 *   workers, numbers  when each worker's life runs out; who has which number
 *   idle              workers that have a free slot and nothing to do
 *   host:H, parked:H  a host's pacing; its jobs that BullMQ holds back until the host is free
 *   due               hosts with parked jobs, by when they will be free
 *   slots:W           the hosts of a worker's leases
 *   outbox:W          jobs that are marked seen but may not have reached BullMQ; adopted:W, those of dead workers
 *   receipts:W        answers to calls that a reconnection may send again
 */
export const PRELUDE = `
local rc = redis.call
local call = cjson.decode(ARGV[1])
local me, head, prefix = call.worker, call.base .. 'head', call.prefix
local time = rc('TIME')
local now = time[1] * 1000 + time[2] / 1000

local function key(name) return prefix .. name end
local function number(hash, field) return tonumber(rc('HGET', hash, field)) or 0 end
local function raise(hash, field, value)
  if value > number(hash, field) then rc('HSET', hash, field, value) end
end
local function tell(worker, topic) return rc('PUBLISH', call.base .. worker, topic) > 0 end
local function tellAll() rc('PUBLISH', call.base .. 'all', 'all') end

-- One worker is woken, and wakes the next when it has found work, so that idle workers do not stampede.
local function wakeOne()
  repeat local worker = rc('SPOP', key('idle')) until not worker or tell(worker, 'lease')
end

local function pacing(hash, delay)
  local held = rc('HMGET', hash, 'delay', 'lastLease', 'lastSend', 'promised', 'paused', 'closed', 'leased', 'closedUntil')
  for index = 1, 8 do held[index] = tonumber(held[index]) or 0 end
  delay = delay or held[1]
  return {
    key = hash, delay = delay, leased = held[7], closedUntil = held[6] > now and held[8],
    nextLease = math.max(held[2] + delay, held[5]),
    nextSend = math.max(held[3] + delay, held[5]),
    freeTurn = math.max(now, math.max(held[3], held[4]) + delay, held[5]),
  }
end
local function hostPacing(host) return pacing(key('host:' .. host)) end
local function crawlPacing() return pacing(key('crawl'), call.requestDelay) end

-- Notes when a host's best parked job is to come back. Follows every change to the host.
local function reckon(name)
  if rc('EXISTS', key('parked:' .. name)) == 0 then return rc('ZREM', key('due'), name) end
  local host = hostPacing(name)
  if not host.closedUntil and host.leased >= call.concurrencyPerHost then return rc('ZREM', key('due'), name) end
  rc('ZADD', key('due'), host.closedUntil and 0 or host.nextLease, name)
end

local function release(worker, token)
  local host = rc('HGET', key('slots:' .. worker), token)
  if not host then return end
  rc('HDEL', key('slots:' .. worker), token)
  rc('HINCRBY', key('host:' .. host), 'leased', -1)
  rc('HINCRBY', key('crawl'), 'leased', -1)
  reckon(host)
end

local function isSeeded() return rc('HEXISTS', key('crawl'), 'seeded') == 1 end
local function isDry() return isSeeded() and rc('EXISTS', key('open')) == 0 end

local function hasRoom()
  local waiting = rc('SCARD', key('open')) - number(key('crawl'), 'leased')
  return waiting < ${SHORT_QUEUE} or (waiting < ${LOOK_AHEAD} and rc('EXISTS', key('idle')) == 1)
end
local function feedSeeder()
  local seeder = rc('HGET', key('crawl'), 'hungry')
  if seeder and hasRoom() then
    rc('HDEL', key('crawl'), 'hungry')
    tell(seeder, 'room')
  end
end

local function count(tally)
  for counter, amount in pairs(tally) do rc('HINCRBY', key('totals'), counter, amount) end
end
local function totals()
  local flat, sums = rc('HGETALL', key('totals')), {}
  for index = 1, #flat, 2 do sums[flat[index]] = tonumber(flat[index + 1]) end
  return sums
end

-- Frees all that a worker held, but for its outbox.
local function dismiss(worker)
  for _, token in ipairs(rc('HKEYS', key('slots:' .. worker))) do release(worker, token) end
  for _, role in ipairs({ 'seeder', 'ender' }) do
    if rc('HGET', key('crawl'), role) == worker then rc('HDEL', key('crawl'), role) end
  end
  local numbers = rc('HGETALL', key('numbers'))
  for index = 1, #numbers, 2 do
    if numbers[index + 1] == worker then rc('HDEL', key('numbers'), numbers[index]) end
  end
  rc('SREM', key('idle'), worker)
  tellAll()
end

local function removeDeadWorkers()
  for _, worker in ipairs(rc('ZRANGEBYSCORE', key('workers'), '-inf', now)) do
    dismiss(worker)
    rc('ZREM', key('workers'), worker)
    for _, box in ipairs({ key('outbox:' .. worker), key('adopted:' .. worker) }) do
      local jobs = rc('HGETALL', box)
      rc('DEL', box)
      for index = 1, #jobs, 2 do rc('HSET', key('adopted:' .. me), jobs[index], jobs[index + 1]) end
    end
  end
end
`;

/** A script that a member runs. With a serial number, it takes effect once however often it is sent. */
export function memberScript(body: string): string {
  return `${PRELUDE}
local current = rc('HMGET', head, 'id', 'finished', 'totals')
if current[2] == call.crawl then return '{"over":true,"totals":' .. current[3] .. '}' end
if current[1] ~= call.crawl then return '{"fault":"lost"}' end
if not rc('ZSCORE', key('workers'), me) then
  -- It was taken for dead, and is back.
  rc('HSETNX', key('numbers'), call.number, me)
  if rc('HGET', key('numbers'), call.number) ~= me then return '{"fault":"replaced"}' end
  rc('ZADD', key('workers'), now + ${LIFETIME}, me)
end
local receipts = key('receipts:' .. me)
if call.serial then
  local receipt = rc('ZRANGEBYSCORE', receipts, call.serial, call.serial)[1]
  if receipt then return receipt end
  rc('ZREMRANGEBYSCORE', receipts, '-inf', call.answered)
end
local function run() ${body} end
local answer = run() or {}
answer.serial = call.serial
answer = cjson.encode(answer)
if call.serial then rc('ZADD', receipts, call.serial, answer) end
return answer`;
}
