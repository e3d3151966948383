import { applyChanges } from '../../../storage/redis/redis-store.js';
import { memberScript } from './prelude.js';

/** A host whose job was called back is looked at again after this long, in case the caller died. */
const RECALL_AGAIN = 5000;
const RECALLS_AT_ONCE = 100;

/**
 * Marks entries seen and puts them in the outbox, stores changes, counts, and ends a lease. Each entry's fate is its
 * job's id, 'seen' or 'full'. A page that another worker has already committed is not counted or followed again.
 */
export const commit = memberScript(`
local isRepeat = call.job and rc('SISMEMBER', key('open'), call.job) == 0
local fates, made = {}, { requestsScheduled = 0, requestsFiltered = call.known, requestsDropped = 0 }
if not isRepeat then
  local scheduled = number(key('crawl'), 'scheduled')
  for index, entry in ipairs(call.entries) do
    local counter = 'requestsScheduled'
    if entry.seenAs and rc('SISMEMBER', key('seen'), entry.seenAs) == 1 then
      fates[index], counter = 'seen', 'requestsFiltered'
    elseif call.maxRequests and scheduled >= call.maxRequests then
      fates[index], counter = 'full', 'requestsDropped'
    else
      scheduled = scheduled + 1
      -- Ids sort by arrival, which is how Redis breaks ties.
      local id = string.format('%011.0f-%s', scheduled, string.sub(redis.sha1hex(entry.job), 1, 8))
      fates[index] = id
      rc('SADD', key('seen'), entry.key, entry.seenAs or entry.key)
      rc('SADD', key('open'), id)
      rc('HSET', key('outbox:' .. me), id, '["' .. id .. '",' .. entry.job .. ']')
    end
    made[counter] = made[counter] + 1
  end
  if made.requestsScheduled > 0 then rc('HSET', key('crawl'), 'scheduled', scheduled) end
  if call.isRereading then made.requestsFiltered = 0 end
  for counter, amount in pairs(made) do if amount == 0 then made[counter] = nil end end
  count(made)
  count(call.tally)
end
${applyChanges(2)}
if call.token then
  rc('SREM', key('open'), call.job)
  release(me, call.token)
  if isDry() then tellAll() elseif rc('EXISTS', key('due')) == 1 then wakeOne() end
end
return { isRepeat = isRepeat, fates = fates[1] and fates, totals = totals() }`);

/** The jobs have reached BullMQ. */
export const posted = memberScript(`
for _, id in ipairs(call.ids) do rc('HDEL', key(call.box .. ':' .. me), id) end
wakeOne()`);

/** Ends a lease whose job has gone back to BullMQ. */
export const giveBack = memberScript(`
count(call.tally)
release(me, call.token)
wakeOne()`);

/** Says whether BullMQ is worth asking, which parked jobs to call back first, or else how long to sleep. */
export const look = memberScript(`
if isDry() then return { dry = true } end
for _, host in ipairs(call.parked) do reckon(host) end
rc('SREM', key('idle'), me)
local crawlWait = crawlPacing().nextLease - now
if crawlWait > 0 then return { wait = crawlWait } end

local recalls = {}
local hosts = rc('ZRANGEBYSCORE', key('due'), '-inf', now, 'LIMIT', 0, ${RECALLS_AT_ONCE})
for _, host in ipairs(hosts) do
  local id, rank = unpack(rc('ZRANGE', key('parked:' .. host), 0, 0, 'WITHSCORES'))
  if id and rc('ZSCORE', key('jobs:delayed'), id) then recalls[#recalls + 1] = { id, tonumber(rank) } end
  rc('ZADD', key('due'), now + ${RECALL_AGAIN}, host)
  -- A worker whose lock had run out can park a job that another then finishes.
  if id and rc('SISMEMBER', key('open'), id) == 0 then
    rc('ZREM', key('parked:' .. host), id)
    reckon(host)
  end
end
-- BullMQ scores a delayed job with its time, by the workers' clocks, times 4096.
local delayed = tonumber(rc('ZRANGE', key('jobs:delayed'), 0, 0, 'WITHSCORES')[2])
local wait = delayed and math.floor(delayed / 4096) - call.clock or math.huge
if recalls[1] or wait <= 0 or rc('EXISTS', key('jobs:wait'), key('jobs:prioritized')) > 0 then
  return { ready = true, recalls = recalls[1] and recalls }
end
rc('SADD', key('idle'), me)
feedSeeder()
local due = tonumber(rc('ZRANGE', key('due'), 0, 0, 'WITHSCORES')[2])
if due then wait = math.min(wait, due - now) end
return { wait = wait < math.huge and wait or nil }`);

/** Decides on jobs that BullMQ has handed out. At most one is granted; those after it go back. */
export const claim = memberScript(`
local verdicts, closedUntil, isTaken = {}, nil, false
local crawl = crawlPacing()
for index, job in ipairs(call.jobs) do
  local parked, host = key('parked:' .. job.host), hostPacing(job.host)
  local first = rc('ZRANGE', parked, 0, 0, 'WITHSCORES')
  local isBehind = first[1] and (tonumber(first[2]) < job.rank or (tonumber(first[2]) == job.rank and first[1] < job.id))
  if rc('SISMEMBER', key('open'), job.id) == 0 then
    verdicts[index] = 'done'
    if rc('ZREM', parked, job.id) == 1 then reckon(job.host) end
  elseif not host.closedUntil and (isBehind or host.leased >= call.concurrencyPerHost or host.nextLease > now) then
    verdicts[index] = 'park'
    rc('ZADD', parked, job.rank, job.id)
    reckon(job.host)
  elseif isTaken or (not host.closedUntil and crawl.nextLease > now) then
    verdicts[index] = 'back'
  else
    verdicts[index], closedUntil, isTaken = 'grant', host.closedUntil or nil, true
    if not closedUntil then
      rc('HSET', host.key, 'lastLease', now)
      rc('HSET', crawl.key, 'lastLease', now)
    end
    rc('HSET', key('slots:' .. me), job.token, job.host)
    rc('HINCRBY', host.key, 'leased', 1)
    rc('HINCRBY', crawl.key, 'leased', 1)
    if rc('ZREM', parked, job.id) == 1 or first[1] then reckon(job.host) end
    feedSeeder()
    if rc('SCARD', key('open')) > number(crawl.key, 'leased') then wakeOne() end
  end
end
return { verdicts = verdicts, closedUntil = closedUntil }`);

export const room = memberScript(`
if hasRoom() then return { hasRoom = true } end
rc('HSET', key('crawl'), 'hungry', me)`);
