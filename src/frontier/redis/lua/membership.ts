import { LIFETIME, memberScript, PRELUDE } from './prelude.js';

/** Joins the crawl that is under way, or begins the one named in `call.crawl`. */
export const join = `${PRELUDE}
local held = rc('HMGET', head, 'id', 'version', 'generation')
local id, generation, discarded = held[1], tonumber(held[3]) or 0, false
prefix = call.base .. 'crawl:' .. generation .. ':'
if id and held[2] ~= call.version then
  local living = rc('ZCOUNT', key('workers'), now(), '+inf')
  if living > 0 then return { cjson.encode({ rivals = living }) } end
  rc('HDEL', key('state'), 'crawl')
  id, discarded = false, true
end
if not id or not get('crawl') then
  -- By the clock, since a Redis that went back to a snapshot would count the same number again.
  id, generation = call.crawl, math.max(generation + 1, math.floor(now()))
  rc('HSET', head, 'id', id, 'version', call.version, 'generation', generation)
  prefix = call.base .. 'crawl:' .. generation .. ':'
  set('crawl', newCrawl(id))
end
crawl = get('crawl')
removeDeadWorkers()
local mine = 1
while (rc('HGET', key('numbers'), mine) or me) ~= me do mine = mine + 1 end
rc('HSET', key('numbers'), mine, me)
rc('ZADD', key('workers'), now() + ${LIFETIME}, me)
set('worker:' .. me, { slots = {}, receipts = {}, writes = 0 })
save()
return { cjson.encode({ id = id, generation = generation, number = mine, discarded = discarded, totals = crawl.totals }) }`;

/** Ends a crawl that Redis has lost a part of, so that every worker fails and the next run starts afresh. */
export const abandon = `${PRELUDE}
if rc('HGET', head, 'id') == call.crawl then
  rc('HDEL', head, 'id', 'version')
  rc('HDEL', key('state'), 'crawl')
  tellAll()
end
return { '{}' }`;

export const beat = memberScript(`
-- When nobody has been heard from, it was Redis that was away, and everyone gets time to come back.
if now() - (crawl.beat or now()) > ${LIFETIME / 2} then
  for _, id in ipairs(rc('ZRANGEBYSCORE', key('workers'), 1, '+inf')) do
    rc('ZADD', key('workers'), now() + ${LIFETIME}, id)
  end
end
crawl.beat = now()
rc('ZADD', key('workers'), now() + ${LIFETIME}, me)
removeDeadWorkers()
local adopted = rc('HVALS', key('adopted:' .. me))
return { adopted = adopted[1] and adopted }`);

export const claimRole = memberScript(`
local role, first = call.role, 'first ' .. call.role
if role == 'seeder' and crawl.seeded then return { settled = true } end
crawl[role] = crawl[role] or me
if crawl[role] ~= me then return { totals = crawl.totals } end
crawl[first] = crawl[first] or me
return { mine = true, takenOver = crawl[first] ~= me, totals = crawl.totals }`);

export const finishSeeding = memberScript(`
if call.isWhole then crawl.seeded = true else crawl.failedSeeder = me end
tellAll()`);

export const leave = memberScript(`
if call.finished and isDry() and (crawl.ender or me) == me then
  local ending = { over = true, totals = crawl.totals }
  rc('HSET', head, 'finished', call.crawl, 'ending', crawl.seeded and cjson.encode(ending) or '{"fault":"unseeded"}')
  rc('HDEL', head, 'id', 'version')
  set('crawl', false)
  tellAll()
  return ending
end
dismiss(me)
worker.receipts = {}
-- It stays on the list, as dead, so that another worker adopts its outbox.
rc('ZADD', key('workers'), 0, me)
return { totals = crawl.totals }`);
