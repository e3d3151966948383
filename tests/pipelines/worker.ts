// One worker of a shared crawl, which writes 50 pages to a CSV and a SQLite export.
import { CsvPipeline, SqlitePipeline } from '../../src/exports/exports.js';
import { start } from './support.js';

const [folder, worker] = process.argv.slice(2);
const { page, close } = await start({
  pipelines: [new CsvPipeline(`${folder}/items.csv`), new SqlitePipeline(`${folder}/items.sqlite`, { key: 'id' })],
  crawl: { id: 'shared', resumed: true, worker: Number(worker) },
});
for (let index = 0; index < 50; index += 1) {
  await page(`${worker}-${index}`, [{ id: `${worker}-${index}`, [`field${index % 10}`]: index }]);
}
await close();
