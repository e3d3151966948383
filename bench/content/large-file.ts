// Measures the memory that FilesPipeline takes for a 1 GiB file from nginx: npx jiti bench/content/large-file.ts
import { chmodSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startNginx } from '../../fixtures/servers/index.js';
import { FilesPipeline, HttpClient, Spider, type StoredFile } from '../../src/index.js';

class OneFile extends Spider<{ fileUrls: string; files?: StoredFile[] }> {
  override parse() {
    return { fileUrls: 'file.png' };
  }
}

const root = mkdtempSync(join(tmpdir(), 'large-file-'));
chmodSync(root, 0o755);
writeFileSync(join(root, 'index.html'), '');
writeFileSync(join(root, 'file.png'), '');
const server = await startNginx({ root });
try {
  // The small file loads the code that the large one needs.
  for (const size of [1024, 1024 ** 3]) {
    truncateSync(join(root, 'file.png'), size);
    const before = process.memoryUsage.rss();
    let peak = before;
    const sampling = setInterval(() => {
      peak = Math.max(peak, process.memoryUsage.rss());
    }, 5);
    const pipelines = [new FilesPipeline(join(root, `files-${size}`))];
    const spider = new OneFile({ startUrls: [server.url], client: new HttpClient(), logLevel: 'warn', pipelines });
    const [item] = await spider.collect().finally(() => clearInterval(sampling));
    if (item?.files?.[0]?.size !== size) throw new Error('The file did not arrive whole.');
    console.log(`${size} bytes: at most ${Math.round((peak - before) / 1e6)} MB more than before.`);
  }
} finally {
  await server.stop();
  rmSync(root, { recursive: true });
}
