// Serves one of the real sites until Ctrl-C: npx jiti bench/sites/serve.ts next-nonce 40
import { createInterface } from 'node:readline';
import { Argument, program } from 'commander';
import { APPS, RealSite } from './index.js';

program
  .addArgument(new Argument('<site>').choices([...APPS.keys()]))
  .argument('[pages]', 'how many', Number, 40)
  .parse();

// The server is stopped by an exit handler, which a signal alone would not run.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));

const site = await RealSite.start(...(program.processedArgs as [string, number]));
console.log(site.url);
console.error(`Selectors: ${JSON.stringify(site.selectors)}`);
console.error('Type "edit" to change some prices, or "session" to end every session.');

for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'edit') console.log(site.edit());
  if (line === 'session') await site.endSessions();
}
