import { SetupError } from '../../core/errors.js';
import type { Server } from '../../storage/redis/server.js';
import { LIFETIME, PRELUDE } from './lua/prelude.js';

const MEMBERS_AT_ONCE = 1000;

/**
 * One step from format 1, which kept a key for each thing, to format 2. Only an unfinished crawl differs. Any number of
 * workers may take turns at it, and one that dies leaves the rest to the next. `migrating` holds the cursor of the scan.
 */
const step = `${PRELUDE}
local format, cursor, id, generation = unpack(rc('HMGET', head, 'format', 'migrating', 'id', 'generation'))
prefix = call.base .. 'crawl:' .. (generation or 0) .. ':'
local function numbersOf(hash, record)
  local flat = rc('HGETALL', hash)
  for index = 1, #flat, 2 do record[flat[index]] = tonumber(flat[index + 1]) end
  rc('DEL', hash)
  return record
end

if format == '1' then
  if id and rc('ZCOUNT', key('workers'), now(), '+inf') > 0 then return 'in use' end
  rc('HSET', head, 'format', 2)
  rc('HDEL', head, 'totals')
  if not id then return 'done' end
  local firstSeeder = rc('HGET', key('crawl'), 'first seeder')
  local old = numbersOf(key('crawl'), {})
  crawl = set('crawl', newCrawl(id))
  crawl.scheduled, crawl.seeded, crawl['first seeder'] = old.scheduled or 0, old.seeded == 1, firstSeeder
  numbersOf(key('totals'), crawl.totals)
  cursor = '0'
elseif not cursor then return 'done' end

crawl = get('crawl')
local seen, open = rc('SPOP', key('seen'), ${MEMBERS_AT_ONCE}), rc('SPOP', key('open'), ${MEMBERS_AT_ONCE})
for _, name in ipairs(seen) do set('seen:' .. name, true) end
for _, job in ipairs(open) do set('job:' .. job, true) end
crawl.open = crawl.open + #open

local hosts
cursor, hosts = unpack(rc('SCAN', cursor, 'MATCH', key('host:*'), 'COUNT', ${MEMBERS_AT_ONCE}))
for _, hash in ipairs(hosts) do
  local name = string.sub(hash, #key('host:') + 1)
  local host = numbersOf(hash, hostOf(name))
  crawl.parked = crawl.parked - host.parked
  host.leased, host.parked = 0, rc('ZCARD', key('parked:' .. name))
  crawl.parked = crawl.parked + host.parked
  reckon(name)
end
save()
if cursor ~= '0' or seen[1] or open[1] then
  rc('HSET', head, 'migrating', cursor)
  return 'more'
end
rc('HDEL', head, 'migrating')
return 'done'`;

/** Format 3 differs only in its store, whose parts each take over their own. The number keeps older workers out. */
const toFormat3 = `${PRELUDE}
local format, id, generation = unpack(rc('HMGET', head, 'format', 'id', 'generation'))
prefix = call.base .. 'crawl:' .. (generation or 0) .. ':'
if format ~= '2' then return 'done' end
if id and rc('ZCOUNT', key('workers'), now(), '+inf') > 0 then return 'in use' end
rc('HSET', head, 'format', 3)
return 'done'`;

/** Brings the keys of an earlier release up to date. */
export async function migrate(server: Server, base: string): Promise<void> {
  const call = JSON.stringify({ base, concurrencyPerHost: 1 });
  let progress = 'more' as unknown;
  while (progress === 'more') progress = await server.evaluate(step, [call]);
  if (progress === 'done') progress = await server.evaluate(toFormat3, [call]);
  if (progress === 'done') return;
  throw new SetupError(
    `The crawl at ${server.endpoint} is being run by an older Reprise. Stop its workers, and this one will continue it; ` +
      `a killed worker counts for ${LIFETIME / 1000} s more.`,
  );
}
