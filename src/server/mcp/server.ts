import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Service, type ServiceOptions } from '../operations/service.js';
import { mcpServer } from './tools.js';

/** Serves MCP on standard input and output. */
export function startMcpServer(options: ServiceOptions, version: string): { close(): Promise<void> } {
  const service = new Service(options);
  const connection = serveStdio(() => mcpServer(service, version), {
    onerror: (error) => service.logger.warn(error.message),
  });
  return {
    async close() {
      await connection.close();
      await service.close();
    },
  };
}
