import { startApiDocs } from '../../fixtures/real-apps.js';
import { checkItems } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

export const apiDocs: Scenario = {
  title: 'One page of Redoc and one of RapiDoc, read with no waits',
  size: [50, 'operations'],
  contenders: ['reprise-redoc', 'reprise-rapidoc'],
  async open(operations, lab) {
    const redoc = await startApiDocs({ app: 'redoc', operations, server: 'nginx' });
    const rapidoc = await startApiDocs({ app: 'rapidoc', operations, server: 'nginx' });
    return {
      async run(contender) {
        const { url, summaryQuery, summaries } = contender === 'reprise-redoc' ? redoc : rapidoc;
        const { result, ...cost } = await lab.measure('reprise-api-docs', { url, summaryQuery });
        const expected = { url, summaries };
        checkItems(result.items, [expected]);
        return { pages: 1, ...cost };
      },
      async close() {
        await Promise.all([redoc.close(), rapidoc.close()]);
      },
    };
  },
};
