import type { Command } from 'commander';
import { collect, examples, once, SET } from './flag-helpers.js';
import { withPageOptions } from './page-commands.js';

function withServiceOptions(command: Command): Command {
  return command
    .option('--state <dir>', 'keep jobs, re-crawls and tracked pages here; without it they end with the process', once)
    .option('--allow-private', 'let callers reach loopback and private addresses');
}

/** The commands that src/server/ carries out. */
export function addServerCommands(program: Command, finish: (status: number) => void): void {
  withPageOptions(program.command('map'))
    .description("print a site's URLs, from its sitemaps and links")
    .argument('<url>', 'where to start')
    .option('--search <text>', 'only pages with these words in their URL or title', once)
    .option('--max-pages <count>', 'load and print at most this many pages', once)
    .option('--no-browser', 'use plain HTTP alone')
    .option(SET, "a spider's setting or a client's option; repeatable", collect)
    .addHelpText(
      'after',
      examples('map https://docs.example/ --search install', 'map https://shop.example/ --no-browser'),
    )
    .action(async (url, options) => finish(await (await import('../commands/map.js')).map(url, options)));

  withServiceOptions(program.command('serve'))
    .description("serve Firecrawl's API: scrape, map, crawl and batch")
    .option('--port <port>', '3002 by default; 0 takes a free one', once)
    .option('--host <address>', '127.0.0.1 by default; any but loopback needs a token', once)
    .option('--token <token>', 'what callers must send as a Bearer token; or set REPRISE_TOKEN')
    .option('--concurrency <count>', 'scrapes at once, 32 by default; four times as many may wait', once)
    .addHelpText('after', examples('serve --state .reprise/server', 'serve --host 0.0.0.0 --token "$TOKEN"'))
    .action(async (options) => finish(await (await import('../commands/serve.js')).serve(options)));

  withServiceOptions(program.command('mcp'))
    .description(
      'give an AI agent scrape, map, crawl and find_selectors, as an MCP server on standard input and output',
    )
    .addHelpText('after', examples('mcp --state ~/.reprise/mcp'))
    .action(async (options) =>
      finish(await (await import('../commands/mcp.js')).mcp(options, program.version() ?? '')),
    );
}
