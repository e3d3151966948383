import { memberScript } from './prelude.js';

/** A host whose job was called back is looked at again after this long, in case the caller died. */
const RECALL_AGAIN = 5000;
const RECALLS_AT_ONCE = 100;
const RELEASES_AT_ONCE = 500;

const SHARED = `
local function unpark(name, id)
  local host = hostOf(name)
  if host.parked == 0 or rc('ZREM', key('parked:' .. name), id) == 0 then return end
  host.parked, crawl.parked = host.parked - 1, crawl.parked - 1
  if host.parked == 0 then rc('ZREM', key('due'), name) end
end
local function outlook(answer)
  answer.arrivals, answer.isClear = crawl.arrivals, crawl.parked + crawl.delay == 0
  return answer
end`;

/**
 * Says what to do before asking BullMQ: post the next level's jobs, call parked ones back, or sleep. `call.emptyAt` is
 * the count of arrivals at which BullMQ had nothing, and `call.emptySince` the worker's time then.
 */
export const look = memberScript(`${SHARED}
local function first(name)
  local member, score = unpack(rc('ZRANGE', key(name), 0, 0, 'WITHSCORES'))
  return member, tonumber(score)
end
if isDry() then return { dry = true } end
for _, name in ipairs(call.parked) do reckon(name) end
crawl.idle[me] = nil

if crawl.held > 0 then
  if crawl.held == crawl.open then crawl.level = select(2, first('held')) end
  local released = rc('ZRANGEBYSCORE', key('held'), '-inf', crawl.level, 'LIMIT', 0, ${RELEASES_AT_ONCE})
  if released[1] then
    for _, posting in ipairs(released) do rc('HSET', key('adopted:' .. me), cjson.decode(posting)[1], posting) end
    crawl.held = crawl.held - rc('ZREM', key('held'), unpack(released))
    return { released = released }
  end
end
if isAhead(nextLease(crawl)) then return { wait = nextLease(crawl) - now() } end

local recalls = {}
for _, name in ipairs(crawl.parked > 0 and rc('ZRANGEBYSCORE', key('due'), '-inf', now(), 'LIMIT', 0, ${RECALLS_AT_ONCE}) or {}) do
  local id, rank = first('parked:' .. name)
  recalls[#recalls + 1] = { id, rank }
  rc('ZADD', key('due'), now() + ${RECALL_AGAIN}, name)
  -- A worker whose lock had run out can park a job that another then finishes.
  if not get('job:' .. id) then
    unpark(name, id)
    reckon(name)
  end
end
if recalls[1] or call.emptyAt ~= crawl.arrivals then return outlook({ ready = true, recalls = recalls[1] and recalls }) end

crawl.idle[me] = true
feedSeeder()
rc('ZREMRANGEBYSCORE', key('retries'), '-inf', call.emptySince)
local due = crawl.parked > 0 and select(2, first('due'))
return outlook({ wait = due and due - now() or nil, retryAt = select(2, first('retries')) })`);

/** Decides on jobs that BullMQ has handed out. At most one is granted; those after it go back. */
export const claim = memberScript(`${SHARED}
local function isBehindParked(job)
  local id, rank = unpack(rc('ZRANGE', key('parked:' .. job.host), 0, 0, 'WITHSCORES'))
  return tonumber(rank) < job.rank or (tonumber(rank) == job.rank and id < job.id)
end
local verdicts, closedUntil, isTaken = {}, nil, false
crawl.idle[me] = nil
for index, job in ipairs(call.jobs) do
  local host = hostOf(job.host)
  local isOpen = host.closed == 0
  if not get('job:' .. job.id) then
    verdicts[index] = 'done'
    unpark(job.host, job.id)
  elseif isOpen and (host.leased >= call.concurrencyPerHost or isAhead(nextLease(host)) or (host.parked > 0 and isBehindParked(job))) then
    verdicts[index] = 'park'
    local added = rc('ZADD', key('parked:' .. job.host), job.rank, job.id)
    host.parked, crawl.parked = host.parked + added, crawl.parked + added
  elseif isTaken or (isOpen and isAhead(nextLease(crawl))) then
    verdicts[index] = 'back'
  else
    verdicts[index], closedUntil, isTaken = 'grant', not isOpen and host.closedUntil or nil, true
    if isOpen then
      mark(host, 'lastLease')
      mark(crawl, 'lastLease')
    end
    worker.slots[job.token], host.leased, crawl.leased = job.host, host.leased + 1, crawl.leased + 1
    unpark(job.host, job.id)
    feedSeeder()
    if crawl.open > crawl.leased + crawl.held then wakeOne() end
  end
  reckon(job.host)
end
return outlook({ verdicts = verdicts, closedUntil = closedUntil })`);
