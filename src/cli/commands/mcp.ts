import { finished } from 'node:stream/promises';
import { startMcpServer } from '../../server/mcp/server.js';
import { type ServiceFlags, serviceOptionsOf, untilStopped } from '../flags/service-flags.js';
import { DONE } from '../output/exit-status.js';

export async function mcp(flags: ServiceFlags, version: string): Promise<number> {
  // A client ends its server by closing standard input.
  await untilStopped(startMcpServer(serviceOptionsOf(flags), version), finished(process.stdin));
  return DONE;
}
